package dev.allot.sim.trace.sacct;

import dev.allot.site.slurm.SlurmValues;
import java.util.Set;

/** How far a row's job got. */
enum Stage {
    WAITING,
    CANCELLED,
    RUNNING,
    ENDED;

    static final String SUSPENDED = "SUSPENDED";

    private static final Set<String> STILL_RUNNING = Set.of("RUNNING", SUSPENDED);

    static Stage of(SacctRow row, String state, LogClock.Times times, long runTime) {
        boolean ended =
                !STILL_RUNNING.contains(state) && (!row.has(SacctColumn.END) || times.end() != SacctRow.UNKNOWN);
        boolean hasNoStart = row.has(SacctColumn.START) && times.start() == SacctRow.UNKNOWN;
        if (state.equals("PENDING") || (hasNoStart && !ended && !STILL_RUNNING.contains(state))) {
            return state.startsWith("CANCELLED") ? CANCELLED : WAITING;
        }
        if (!ended) {
            return RUNNING;
        }
        return hasNoStart || (runTime == 0 && gotNothing(row, state)) ? CANCELLED : ENDED;
    }

    /** Older releases give a job that left the queue its end as its start. */
    private static boolean gotNothing(SacctRow row, String state) {
        return row.has(SacctColumn.ALLOC_TRES)
                ? SlurmValues.isNothing(row.text(SacctColumn.ALLOC_TRES)) && !state.equals("COMPLETED")
                : Set.of("CANCELLED", "DEADLINE").contains(state);
    }

    boolean hasStarted() {
        return this == RUNNING || this == ENDED;
    }

    boolean isUnfinished() {
        return this == WAITING || this == RUNNING;
    }
}
