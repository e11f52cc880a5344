package dev.allot.flux;

import java.util.function.DoubleSupplier;

/** The queue's clock, which counts whole seconds from when the scheduler began and never goes back. */
final class QueueClock {
    /** The queue takes a job without a limit, or with a longer one, to last a year. */
    static final long LONGEST = 365 * 86_400;

    private final DoubleSupplier wall;
    private final long origin;
    private long now;

    /** Takes a clock in seconds since 1970. */
    QueueClock(DoubleSupplier wall) {
        this.wall = wall;
        origin = (long) wall.getAsDouble();
    }

    /** Returns the whole seconds, at least one, that the queue plans for a span of time. */
    static long planned(double seconds) {
        return (long) Math.max(1, Math.min(LONGEST, Math.ceil(seconds)));
    }

    double wall() {
        return wall.getAsDouble();
    }

    long now() {
        return now;
    }

    long tick() {
        now = Math.max(now, fromWall(wall()));
        return now;
    }

    long fromWall(double time) {
        return Math.max(0, (long) time - origin);
    }

    double toWall(long time) {
        return (double) origin + time;
    }
}
