package dev.allot.calendar;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A holding entered in the calendar for a half-open interval of seconds. */
public final class Booking {
    private final long job;
    private final Supplier<Holding> holding;
    private final long start;
    private final long end;

    /** Whether the interval has begun. The calendar keeps this, and reorders the booking when it changes. */
    boolean running;

    /** Its index in the {@link Agenda}. */
    int place;

    /** Its index among the running bookings that {@link HeldNow} has yet to count, or -1. */
    int uncountedAt;

    /** What it holds in nodes; worked out when it is first entered, unless it was given. */
    @Nullable
    NodeRows rows;

    public Booking(long job, Holding holding, long start, long end) {
        this(job, new Known(holding), null, start, end);
    }

    /** Makes one whose holding is asked for only if its rows do not say enough, as they do for most reservations. */
    public Booking(long job, Supplier<Holding> holding, @Nullable NodeRows rows, long start, long end) {
        this.job = job;
        this.holding = holding;
        this.rows = rows;
        this.start = start;
        this.end = end;
    }

    /** No lambda, since the first costs start-up time. */
    private record Known(Holding get) implements Supplier<Holding> {}

    /** Returns the same for another interval. */
    public Booking during(long otherStart, long otherEnd) {
        return new Booking(job, holding, rows, otherStart, otherEnd);
    }

    public long job() {
        return job;
    }

    /** Returns what is held, with an item for each vertex. */
    public Holding holding() {
        return runs().byVertex();
    }

    /** Returns what is held, with leaves in runs. */
    public Holding runs() {
        return holding.get();
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public boolean isRunning() {
        return running;
    }

    long nextChange() {
        return running ? end : start;
    }

    boolean changesBefore(Booking other) {
        return nextChange() != other.nextChange() ? nextChange() < other.nextChange() : job < other.job;
    }
}
