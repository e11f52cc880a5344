package dev.allot.sim.trace;

import dev.allot.notation.Hostlist;
import org.jspecify.annotations.Nullable;

/**
 * What a job had behind it when a replay took it over. Times are seconds.
 *
 * @param ran how long it had been running, or {@link #WAITING}
 * @param hosts where; null if the log does not say
 * @param suspended whether another job may be using its share of them
 */
public record Past(long waited, long ran, @Nullable Hostlist hosts, boolean suspended) {
    public static final long WAITING = -1;

    public boolean isRunning() {
        return ran != WAITING;
    }

    public Past on(Hostlist others) {
        return new Past(waited, ran, others, suspended);
    }
}
