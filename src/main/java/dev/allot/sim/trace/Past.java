package dev.allot.sim.trace;

import dev.allot.notation.Hostlist;
import org.jspecify.annotations.Nullable;

/**
 * What a job had behind it when a replay took it over. Times are seconds.
 *
 * @param ran how long it had been running, or {@link #WAITING}
 * @param hosts where; null if the log does not say
 */
public record Past(long waited, long ran, @Nullable Hostlist hosts) {
    public static final long WAITING = -1;

    public boolean isRunning() {
        return ran != WAITING;
    }
}
