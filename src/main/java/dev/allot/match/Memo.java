package dev.allot.match;

import dev.allot.calendar.ChangeLog;

/**
 * Something remembered about where one kind of entry does not fit at present.
 *
 * <p>The invariant: after {@link #catchUp}, a memo rules out only what a fresh look would. It saves time and never
 * changes an answer, so any memo may be thrown away.
 */
abstract class Memo {
    private final ChangeLog log;
    private long read;

    Memo(ChangeLog log) {
        this.log = log;
        read = log.next();
    }

    final void catchUp() {
        if (log.reachesBackTo(read)) {
            for (; read < log.next(); read++) {
                changed(log.position(read), log.freed(read));
            }
        } else {
            forget();
            read = log.next();
        }
    }

    abstract void changed(int position, boolean freed);

    abstract void forget();
}
