package dev.allot.site;

import dev.allot.io.Timestamp;
import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Nodes that are set aside or out of service for a half-open interval.
 *
 * @param cpus how many of each node; 0 for all
 * @param rank where reservations overlap, the jobs of one with a rank above 0 yield only to a higher rank
 */
public record Closure(String name, Hostlist hosts, long from, long to, Clock clock, long cpus, int rank) {
    /** The end of one that has none. */
    public static final long OPEN_ENDED = Long.MAX_VALUE / 2;

    /** What the times count from. */
    public enum Clock {
        /** The beginning of the trace. */
        TRACE,
        /** 1970, on the clocks of a zone that the file does not name. */
        LOCAL,
        /** 1970. */
        UTC
    }

    public boolean isDated() {
        return clock != Clock.TRACE;
    }

    public Closure on(Hostlist others) {
        return new Closure(name, others, from, to, clock, cpus, rank);
    }

    /** Returns it on the clock of a trace that began at {@code origin}; empty if it is over by then. */
    public Optional<Closure> onClockFrom(long origin, ZoneId zone) {
        long start = Math.max(0, onClock(from, origin, zone));
        long end = Math.min(to == OPEN_ENDED ? to : onClock(to, origin, zone), Durations.END_OF_TIME);
        return start < end
                ? Optional.of(new Closure(name, hosts, start, end, Clock.TRACE, cpus, rank))
                : Optional.empty();
    }

    private long onClock(long time, long origin, ZoneId zone) {
        return switch (clock) {
            case TRACE -> time;
            case LOCAL -> new Timestamp(time, null).instantIn(zone) - origin;
            case UTC -> time - origin;
        };
    }
}
