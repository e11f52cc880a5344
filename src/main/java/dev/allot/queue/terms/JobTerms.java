package dev.allot.queue.terms;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job states beside its resources and time. An empty name is none.
 *
 * @param queues it starts in whichever lets it first
 * @param priority added to the site's; a nice value is a negative one
 * @param begin the time before which it may not start; beyond the calendar, it is held
 * @param anyDependency whether one of the dependencies is enough
 * @param arrayLimit how many tasks of its array may run at once; 0 for all
 * @param group the heterogeneous job that it is a part of
 * @param requeue null for the site's default
 * @param interactive whether someone waits at a terminal, so that it is tried at once
 * @param exempt whether it may run although it alone is over a bound or a limit
 */
public record JobTerms(
        List<String> queues,
        String account,
        String qos,
        String reservation,
        long priority,
        long begin,
        List<Dependency> dependencies,
        boolean anyDependency,
        String array,
        int arrayLimit,
        String group,
        @Nullable Boolean requeue,
        boolean interactive,
        boolean exempt) {
    public static final JobTerms NONE =
            new JobTerms(List.of(), "", "", "", 0, 0, List.of(), false, "", 0, "", null, false, false);

    /** The begin time of a job that waits for someone to release it, on any clock. */
    public static final long HELD = Long.MAX_VALUE / 4;

    /** Returns the terms with something else to wait for. */
    public JobTerms waitingFor(long otherBegin, List<Dependency> others) {
        return with(reservation, otherBegin, others, arrayLimit, exempt);
    }

    public JobTerms exempted() {
        return with(reservation, begin, dependencies, arrayLimit, true);
    }

    public JobTerms throttledTo(int tasks) {
        return with(reservation, begin, dependencies, tasks, exempt);
    }

    /** Returns the terms of a like job that has no tie to any with these. The mark sets its array and group apart. */
    public JobTerms apart(String mark) {
        return new JobTerms(
                queues,
                account,
                qos,
                reservation,
                priority,
                begin,
                List.of(),
                false,
                array.isEmpty() ? "" : mark + array,
                arrayLimit,
                group.isEmpty() ? "" : mark + group,
                requeue,
                interactive,
                exempt);
    }

    public JobTerms outsideReservation() {
        return with("", begin, dependencies, arrayLimit, exempt);
    }

    private JobTerms with(
            String inReservation, long notBefore, List<Dependency> after, int throttle, boolean isExempt) {
        return new JobTerms(
                queues,
                account,
                qos,
                inReservation,
                priority,
                notBefore,
                after,
                anyDependency,
                array,
                throttle,
                group,
                requeue,
                interactive,
                isExempt);
    }
}
