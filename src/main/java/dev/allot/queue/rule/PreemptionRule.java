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

    /** Returns whether one waiting job goes before another whatever their priorities. Their QOS alone decide that. */
    default boolean goesBefore(Ticket one, Ticket other) {
        return false;
    }

    /** Returns a number that is higher for a job than for those that it goes before; 0 if there can be none. */
    default int level(Ticket job) {
        return 0;
    }
}
