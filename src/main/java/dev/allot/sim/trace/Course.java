package dev.allot.sim.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a job that no scheduler knows beforehand.
 *
 * @param fails whether its run ends in failure, which matters to those that depend on it
 * @param cancelAt when it is cancelled if it still waits, or {@link #NOT_CANCELLED}
 * @param earlierRuns the seconds of the runs after which it was requeued, for no reason that the site's rules give
 * @param unfinished whether it still ran or waited when the log was exported, so that its limit stands for its run time
 * @param past null unless it was submitted before the replay begins
 * @param sizes those that a moldable job may take, from the least up, whose request and times are the job's own; else none
 */
public record Course(
        boolean fails,
        long cancelAt,
        List<Long> earlierRuns,
        boolean unfinished,
        @Nullable Past past,
        List<Size> sizes) {
    public static final long NOT_CANCELLED = Long.MAX_VALUE;
    public static final Course COMPLETES = new Course(false, NOT_CANCELLED, List.of());

    public static final Course UNFINISHED = new Course(false, NOT_CANCELLED, List.of(), true, null, List.of());

    public Course(boolean fails, long cancelAt, List<Long> earlierRuns) {
        this(fails, cancelAt, earlierRuns, false, null, List.of());
    }

    public Course after(@Nullable Past other) {
        return new Course(fails, cancelAt, earlierRuns, unfinished, other, sizes);
    }

    public Course inSizes(List<Size> others) {
        return new Course(fails, cancelAt, earlierRuns, unfinished, past, others);
    }

    Course cancelledAt(long time) {
        return new Course(fails, time, earlierRuns, unfinished, past, sizes);
    }
}
