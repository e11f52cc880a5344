package dev.allot.engine.ledger;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.calendar.HoldingEdits;
import dev.allot.calendar.JobRecords;
import dev.allot.engine.Engine;
import dev.allot.graph.ResourceGraph;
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

/** An engine, and every job on it by its id: the booking of one that holds resources, and a small record of one that is over. */
public final class Ledger {
    private final Map<Long, Booking> live = new HashMap<>();
    /** A job's end, negated if it was cancelled, and its start. */
    private final JobRecords finished = new JobRecords();

    private final Set<Long> diminished = new HashSet<>();
    private final JobIds ids = new JobIds();
    private Engine engine;

    /** How the jobs that have changed since {@link #takeChanges} stood before; null until someone asks. */
    private @Nullable Map<Long, Entry> before;

    /** All that is known of an id. A job that is not over has a booking. */
    record Entry(
            long id,
            boolean isUsed,
            @Nullable JobEntry job,
            @Nullable Booking booking,
            boolean hasLostVertices) {}

    public Ledger(Engine engine) {
        this.engine = engine;
    }

    public Engine engine() {
        return engine;
    }

    /** Goes on with another engine, whose calendar has the jobs. */
    public void takeOver(Engine next) {
        next.matcher().succeed(engine.matcher());
        engine = next;
    }

    JobIds ids() {
        return ids;
    }

    public long nextId() {
        return ids.next();
    }

    /** Marks an id as used, so that counting goes on after it. */
    public void use(long id) {
        changing(id);
        ids.add(id);
        ids.countFrom(id);
    }

    public boolean isLive(long id) {
        return live.containsKey(id);
    }

    public boolean hasLostVertices(long id) {
        return diminished.contains(id);
    }

    /** Notes what the engine has just booked for an id that was marked as used. */
    public void add(Booking booking) {
        live.put(booking.job(), booking);
    }

    private void book(Booking booking, Calendar calendar) {
        changing(booking.job());
        calendar.book(booking);
        add(booking);
    }

    public Booking liveBooking(long id) {
        Booking booking = live.get(id);
        if (booking == null) {
            throw new InputException(
                    finished.first(id) != 0 ? "job " + id + " is already over" : "there is no job " + id);
        }
        return booking;
    }

    public void cancel(long id) {
        Booking booking = liveBooking(id);
        engine.calendar().release(booking);
        finish(booking, JobEntry.State.CANCELED);
    }

    /** Returns false if something is held in the added time. */
    public boolean setEnd(Booking booking, long end) {
        Booking changed = engine.setEnd(booking, end);
        if (changed != null) {
            changing(booking.job());
            add(changed);
        }
        return changed != null;
    }

    /** Gives a job another holding; it is cancelled if that is empty. */
    public void shrink(Booking booking, Holding rest) {
        engine.calendar().release(booking);
        if (rest.size() == 0) {
            finish(booking, JobEntry.State.CANCELED);
        } else {
            book(new Booking(booking.job(), rest, booking.start(), booking.end()), engine.calendar());
        }
    }

    /** Goes on with a changed graph. A job stays, even if nothing of it is left. */
    public void moveTo(ResourceGraph changed) {
        Engine next = Engine.of(changed, engine.options(), engine.now());
        for (Booking old : List.copyOf(live.values())) {
            changing(old.job());
            Holding moved = HoldingEdits.movedTo(old.holding(), next.topology());
            for (int type = 0; type < old.holding().topology().graph().typeCount(); type++) {
                if (moved.size() < old.holding().size()
                        || moved.amountOf(type) < old.holding().amountOf(type)) {
                    diminished.add(old.job());
                }
            }
            book(new Booking(old.job(), moved, old.start(), old.end()), next.calendar());
        }
        takeOver(next);
    }

    public void forget(long id) {
        changing(id);
        Booking booking = live.remove(id);
        if (booking != null) {
            engine.calendar().release(booking);
        }
        finished.remove(id);
        diminished.remove(id);
    }

    public List<JobEntry> advanceTo(long time) {
        List<JobEntry> events = new ArrayList<>();
        engine.calendar()
                .advanceTo(
                        time,
                        started -> events.add(describe(started)),
                        ended -> events.add(finish(ended, JobEntry.State.COMPLETED)));
        return events;
    }

    private JobEntry finish(Booking booking, JobEntry.State state) {
        changing(booking.job());
        live.remove(booking.job());
        diminished.remove(booking.job());
        return remember(new JobEntry(booking.job(), state, booking.start(), booking.end()));
    }

    private JobEntry remember(JobEntry over) {
        finished.put(over.id(), over.state() == JobEntry.State.CANCELED ? -over.end() : over.end(), over.start());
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
        if (!into.equals(engine.calendar())) {
            live.values().forEach(into::book);
        }
        for (Entry entry : entries) {
            if (entry.isUsed()) {
                ids.add(entry.id());
            }
            if (entry.booking() != null) {
                book(entry.booking(), into);
            } else if (entry.job() != null) {
                remember(entry.job());
            }
            if (entry.hasLostVertices()) {
                diminished.add(entry.id());
            }
        }
    }

    public @Nullable JobEntry job(long id) {
        Booking booking = live.get(id);
        if (booking != null) {
            return describe(booking);
        }
        return finished.first(id) == 0 ? null : recalled(id);
    }

    private JobEntry recalled(long id) {
        long end = finished.first(id);
        return new JobEntry(
                id, end < 0 ? JobEntry.State.CANCELED : JobEntry.State.COMPLETED, finished.second(id), Math.abs(end));
    }

    public List<JobEntry> jobs() {
        List<JobEntry> jobs = new ArrayList<>();
        for (long id : finished.ids()) {
            if (!live.containsKey(id)) {
                jobs.add(recalled(id));
            }
        }
        for (Booking booking : live.values()) {
            jobs.add(describe(booking));
        }
        jobs.sort(Comparator.comparingLong(JobEntry::id));
        return jobs;
    }

    private static JobEntry describe(Booking booking) {
        JobEntry.State state = booking.isRunning() ? JobEntry.State.ALLOCATED : JobEntry.State.RESERVED;
        return new JobEntry(booking.job(), state, booking.start(), booking.end());
    }
}
