package dev.allot;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.calendar.HoldingEdits;
import dev.allot.calendar.JobRecords;
import dev.allot.notation.InputException;
import java.util.ArrayList;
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
    private Calendar calendar;
    private long nextId = 1;

    Ledger(Calendar calendar) {
        this.calendar = calendar;
    }

    long nextId() {
        while (live.containsKey(nextId)) {
            nextId++;
        }
        return nextId;
    }

    /** Marks an id as used, so that counting goes on after it. */
    void use(long id) {
        nextId = id + 1;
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
        live.remove(booking.job());
        diminished.remove(booking.job());
        finished.put(booking.job(), state == Job.State.CANCELED ? -booking.end() : booking.end(), booking.start());
        return new Job(booking.job(), state, booking.start(), booking.end());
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
