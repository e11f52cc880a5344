package dev.allot.sim.trace;

import java.util.List;

/**
 * What happens to a job that no scheduler knows beforehand.
 *
 * @param fails whether its run ends in failure, which matters to those that depend on it
 * @param cancelAt when it is cancelled if it still waits, or {@link #NOT_CANCELLED}
 * @param earlierRuns the seconds of the runs after which it was requeued, for no reason that the site's rules give
 */
public record Course(boolean fails, long cancelAt, List<Long> earlierRuns) {
    public static final long NOT_CANCELLED = Long.MAX_VALUE;
    public static final Course COMPLETES = new Course(false, NOT_CANCELLED, List.of());
}
