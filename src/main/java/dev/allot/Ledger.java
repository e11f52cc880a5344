package dev.allot;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.calendar.HoldingEdits;
import dev.allot.calendar.JobRecords;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every job by its id: the booking of one that holds resources, and a small record of one that is over. */
final class Ledger {
    private final Map<Long, Booking> live = new HashMap<>();
    /** A job's end, negated if it was cancelled, and its start. */
    private final JobRecords finished = new JobRecords();

    private final Set<Long> diminished = new HashSet<>();
    private final JobIds ids = new JobIds();
    private Calendar calendar;

    /** How the jobs that have changed since {@link #takeChanges} stood before; null until someone asks. */
    private @Nullable Map<Long, Entry> before;

    /** All that is known of an id. A job that is not over has a booking. */
    record Entry(
            long id,
            boolean isUsed,
            @Nullable Job job,
            @Nullable Booking booking,
            boolean hasLostVertices) {}

    Ledger(Calendar calendar) {
        this.calendar = calendar;
    }

    JobIds ids() {
        return ids;
    }

    long nextId() {
        return ids.next();
    }

    /** Marks an id as used, so that counting goes on after it. */
    void use(long id) {
        changing(id);
        ids.add(id);
        ids.countFrom(id);
    }

    boolean isLive(long id) {
        return live.containsKey(id);
    }

    boolean hasLostVertices(long id) {
        return diminished.contains(id);
    }

    void place(Booking booking) {
        calendar.place(booking);
        live.put(booking.job(), booking);
    }

    private void book(Booking booking) {
        changing(booking.job());
        calendar.book(booking);
        live.put(booking.job(), booking);
    }

    Booking liveBooking(long id) {
        Booking booking = live.get(id);
        if (booking == null) {
            throw new InputException(
                    finished.first(id) != 0 ? "job " + id + " is already over" : "there is no job " + id);
        }
        return booking;
    }

    void cancel(long id) {
        Booking booking = liveBooking(id);
        calendar.release(booking);
        finish(booking, Job.State.CANCELED);
    }

    void setEnd(Booking booking, long end) {
        calendar.release(booking);
        book(new Booking(booking.job(), booking.runs(), booking.start(), end));
    }

    /** Gives a job another holding; it is cancelled if that is empty. */
    void shrink(Booking booking, Holding rest) {
        calendar.release(booking);
        rebook(booking, rest);
    }

    private void rebook(Booking booking, Holding holding) {
        if (holding.size() == 0) {
            finish(booking, Job.State.CANCELED);
        } else {
            book(new Booking(booking.job(), holding, booking.start(), booking.end()));
        }
    }

    /** Enters every job in the empty calendar of a changed graph. A job stays, even if nothing of it is left. */
    void moveTo(IndexedMachine machine) {
        calendar = machine.calendar();
        for (Booking old : List.copyOf(live.values())) {
            changing(old.job());
            Holding moved = HoldingEdits.movedTo(old.holding(), machine.topology());
            for (int type = 0; type < old.holding().topology().graph().typeCount(); type++) {
                if (moved.size() < old.holding().size()
                        || moved.amountOf(type) < old.holding().amountOf(type)) {
                    diminished.add(old.job());
                }
            }
            book(new Booking(old.job(), moved, old.start(), old.end()));
        }
    }

    void forget(long id) {
        changing(id);
        Booking booking = live.remove(id);
        if (booking != null) {
            calendar.release(booking);
        }
        finished.remove(id);
        diminished.remove(id);
    }

    List<Job> advanceTo(long time) {
        List<Job> events = new ArrayList<>();
        calendar.advanceTo(
                time,
                started -> events.add(describe(started)),
                ended -> events.add(finish(ended, Job.State.COMPLETED)));
        return events;
    }

    private Job finish(Booking booking, Job.State state) {
        changing(booking.job());
        live.remove(booking.job());
        diminished.remove(booking.job());
        return remember(new Job(booking.job(), state, booking.start(), booking.end()));
    }

    private Job remember(Job over) {
        finished.put(over.id(), over.state() == Job.State.CANCELED ? -over.end() : over.end(), over.start());
        return over;
    }

    private void changing(long id) {
        if (before != null && !before.containsKey(id)) {
            before.put(id, entry(id));
        }
    }

    Entry entry(long id) {
        return new Entry(id, ids.isUsed(id), job(id), live.get(id), diminished.contains(id));
    }

    boolean hasChanges() {
        return before != null && !before.isEmpty();
    }

    /** Returns how the jobs that have changed since the last call stood then. */
    Collection<Entry> takeChanges() {
        Collection<Entry> entries = before == null ? List.of() : before.values();
        before = new HashMap<>(2);
        return entries;
    }

    /** Puts jobs back as they stood. If the calendar is a new one, it gets the other jobs too. */
    void restore(Collection<Entry> entries, Calendar into) {
        for (Entry entry : entries) {
            forget(entry.id());
            ids.remove(entry.id());
        }
        if (!into.equals(calendar)) {
            calendar = into;
            live.values().forEach(calendar::book);
        }
        for (Entry entry : entries) {
            if (entry.isUsed()) {
                ids.add(entry.id());
            }
            if (entry.booking() != null) {
                book(entry.booking());
            } else if (entry.job() != null) {
                remember(entry.job());
            }
            if (entry.hasLostVertices()) {
                diminished.add(entry.id());
            }
        }
    }

    @Nullable
    Job job(long id) {
        Booking booking = live.get(id);
        if (booking != null) {
            return describe(booking);
        }
        return finished.first(id) == 0 ? null : recalled(id);
    }

    private Job recalled(long id) {
        long end = finished.first(id);
        return new Job(id, end < 0 ? Job.State.CANCELED : Job.State.COMPLETED, finished.second(id), Math.abs(end));
    }

    List<Job> jobs() {
        List<Job> jobs = new ArrayList<>();
        for (long id : finished.ids()) {
            if (!live.containsKey(id)) {
                jobs.add(recalled(id));
            }
        }
        for (Booking booking : live.values()) {
            jobs.add(describe(booking));
        }
        jobs.sort(Comparator.comparingLong(Job::id));
        return jobs;
    }

    private static Job describe(Booking booking) {
        Job.State state = booking.isRunning() ? Job.State.ALLOCATED : Job.State.RESERVED;
        return new Job(booking.job(), state, booking.start(), booking.end());
    }
}
