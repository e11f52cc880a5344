package dev.allot.match.order;

import dev.allot.calendar.ChangeLog;

/**
 * Something remembered about where one kind of entry does not fit at present.
 *
 * <p>The invariant: after {@link #catchUp}, a memo rules out only what a fresh look would. It saves time and never
 * changes an answer, so any memo may be thrown away.
 */
abstract class Memo {
    private final ChangeLog log;
    private final boolean heedsBookings;
    private long read;

    /** A memo of where nothing fits need not heed bookings, which cannot make anything fit. */
    Memo(ChangeLog log, boolean heedsBookings) {
        this.log = log;
        this.heedsBookings = heedsBookings;
        read = log.next();
    }

    final void catchUp() {
        if (log.reachesBackTo(read)) {
            for (long end = log.next(); read < end; read++) {
                boolean freed = log.freed(read);
                if (freed || heedsBookings) {
                    changed(log.position(read), log.length(read));
                }
            }
        } else {
            forget();
            read = log.next();
        }
    }

    /** Hears of a subtree, or of a run of so many sibling leaves. */
    abstract void changed(int position, int length);

    abstract void forget();
}
