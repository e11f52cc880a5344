package dev.allot.sim.trace;

import dev.allot.site.Closure;
import java.time.ZoneId;
import java.util.Optional;

/** The time zone in which a trace's dates are shown, and dates without an offset are read. */
public record LogZone(ZoneId id, Source source) {
    /** What is known of the zone. Where that is nothing, UTC stands in. */
    public enum Source {
        GIVEN,
        /** The log states its offsets. */
        OFFSETS,
        /** The log counts seconds since 1970, which says nothing of the zone. */
        INSTANTS,
        /** The log's times are those on a clock, and so are no instants. */
        LOCAL_TIMES
    }

    /** Returns what must be guessed to put a closure on the log's clock, if anything. */
    Optional<String> guessFor(Closure closure) {
        if (source == Source.GIVEN
                || !closure.isDated()
                || (closure.clock() == Closure.Clock.LOCAL) == (source == Source.LOCAL_TIMES)) {
            return Optional.empty();
        }
        return Optional.of((source == Source.LOCAL_TIMES
                        ? "the log's times have no zone, unlike the site's, and are taken as UTC"
                        : "the site's times have no zone, unlike the log's, and are taken "
                                + (source == Source.OFFSETS ? "to be on the log's clock" : "as UTC"))
                + "; give it with --timezone");
    }
}
