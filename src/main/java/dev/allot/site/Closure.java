package dev.allot.site;

import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import java.util.Optional;

/**
 * Nodes that are set aside or out of service for a half-open interval.
 *
 * @param isDated whether the times are seconds since 1970, and not on the trace's clock
 * @param rank where reservations overlap, the jobs of one with a rank above 0 yield only to a higher rank
 */
public record Closure(String name, Hostlist hosts, long from, long to, boolean isDated, int rank) {
    /** The end of one that has none. */
    public static final long OPEN_ENDED = Long.MAX_VALUE / 2;

    public Closure on(Hostlist others) {
        return new Closure(name, others, from, to, isDated, rank);
    }

    /** Returns it on the clock of a trace that began at {@code origin}; empty if it is over by then. */
    public Optional<Closure> onClockFrom(long origin) {
        long shift = isDated ? origin : 0;
        long start = Math.max(0, from - shift);
        long end = Math.min(to - shift, Durations.END_OF_TIME);
        return start < end ? Optional.of(new Closure(name, hosts, start, end, false, rank)) : Optional.empty();
    }
}
