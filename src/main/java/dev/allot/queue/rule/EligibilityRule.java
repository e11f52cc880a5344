package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;
import java.util.List;
import java.util.Optional;

/** Says when a job may join the waiting line: a begin time or a dependency, say. */
public interface EligibilityRule extends JobObserver {
    EligibilityRule ALWAYS = (job, now) -> Optional.empty();

    /**
     * Why a job may not join yet.
     *
     * @param until when time alone may lift it; or {@link #AN_EVENT}, or {@link #NEVER}
     */
    record Delay(String reason, long until) {
        public static final long AN_EVENT = Long.MAX_VALUE;
        public static final long NEVER = -1;
    }

    /** Returns what keeps the job back. It is asked again when that time comes, or the job is {@link #woken}. */
    Optional<Delay> delay(Ticket job, long now);

    /** Returns the delayed jobs that events since the last call may have let go. */
    default List<Ticket> woken() {
        return List.of();
    }

    default boolean hasWoken() {
        return false;
    }
}
