package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;
import java.util.Collection;
import java.util.List;

/** Says which running jobs must give way to a waiting one. */
public interface PreemptionRule {
    PreemptionRule NO_ONE = (waiting, running, now) -> List.of();

    /** Returns the running jobs that may be ended for the waiting one, those to take first in front. */
    List<Ticket> candidates(Ticket waiting, Collection<Ticket> running, long now);

    /** Returns false only if the job never has any candidates. */
    default boolean mayPreempt(Ticket waiting) {
        return !equals(NO_ONE);
    }
}
