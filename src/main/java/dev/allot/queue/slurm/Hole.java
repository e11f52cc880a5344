package dev.allot.queue.slurm;

/**
 * A half-open range of nodes with one tenancy, which no reservation touches for a time.
 *
 * @param from the first start
 * @param to the last end, or {@link #ENDLESS}
 */
record Hole(long from, long to, int first, int end, Tenancy tenancy) implements Comparable<Hole> {
    static final long ENDLESS = Long.MAX_VALUE;

    Hole during(long otherFrom, long otherTo) {
        return new Hole(otherFrom, otherTo, first, end, tenancy);
    }

    Hole on(int otherFirst, int otherEnd) {
        return new Hole(from, to, otherFirst, otherEnd, tenancy);
    }

    boolean holds(long start, long duration) {
        return from <= start && start + duration <= to;
    }

    @Override
    public int compareTo(Hole other) {
        return from != other.from ? Long.compare(from, other.from) : Integer.compare(first, other.first);
    }
}
