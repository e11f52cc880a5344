package dev.allot.sim.metrics;

/** A half-open interval of seconds. */
public record TimeSpan(long from, long to) {
    public static final TimeSpan ALWAYS = new TimeSpan(0, Long.MAX_VALUE);

    public boolean contains(long time) {
        return from <= time && time < to;
    }

    /** Returns how much of another interval lies within this one. */
    public long overlap(long otherFrom, long otherTo) {
        return Math.max(0, Math.min(to, otherTo) - Math.max(from, otherFrom));
    }
}
