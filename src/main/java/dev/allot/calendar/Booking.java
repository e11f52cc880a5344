package dev.allot.calendar;

/** A holding entered in the calendar for a half-open interval of seconds. */
public final class Booking {
    private final long job;
    private final Holding holding;
    private final long start;
    private final long end;

    /** Whether the interval has begun. The calendar keeps this, and reorders the booking when it changes. */
    boolean running;

    /** Its index in the {@link Agenda}. */
    int place;

    public Booking(long job, Holding holding, long start, long end) {
        this.job = job;
        this.holding = holding;
        this.start = start;
        this.end = end;
    }

    public long job() {
        return job;
    }

    /** Returns what is held, with an item for each vertex. */
    public Holding holding() {
        return holding.byVertex();
    }

    /** Returns what is held, with leaves in runs. */
    public Holding runs() {
        return holding;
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

    /** Orders by the time of the next change, ends before starts. */
    boolean changesBefore(Booking other) {
        if (nextChange() != other.nextChange()) {
            return nextChange() < other.nextChange();
        }
        return running != other.running ? running : job < other.job;
    }
}
