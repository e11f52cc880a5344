package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;
import java.util.Optional;

/** Says when a job may join the waiting line: a begin time or a dependency, say. */
public interface EligibilityRule {
    EligibilityRule ALWAYS = (job, now) -> Optional.empty();

    /**
     * Why a job may not join yet.
     *
     * @param until when time alone will lift it, or {@link Long#MAX_VALUE} if only an event can
     */
    record Delay(String reason, long until) {}

    /** Returns what keeps the job back. It is asked again in every pass, until nothing does. */
    Optional<Delay> delay(Ticket job, long now);
}
