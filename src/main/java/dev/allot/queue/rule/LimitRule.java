package dev.allot.queue.rule;

import dev.allot.engine.Footprint;
import dev.allot.queue.job.Ticket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which waiting jobs may not start beside those that run. */
public interface LimitRule extends JobObserver {
    LimitRule NONE = (job, measure) -> null;

    /** What is counted of a job. */
    enum Measure {
        /** The least that it could add, if it ran on nodes that are counted already. */
        LEAST,
        /** The least that it asks for. */
        ASKED,
        /** What it has been given. */
        GIVEN
    }

    /** Returns the limit that the job's parts would exceed, or null. */
    @Nullable
    String exceeded(Ticket job, Measure measure);

    /** Returns the limit that the job would exceed if its parts were given so much, or null. */
    default @Nullable String exceededIfGiven(Ticket job, List<Footprint> parts) {
        return null;
    }

    /** Returns how many more tasks of the job's array may run. */
    default int roomInArray(Ticket job) {
        return Integer.MAX_VALUE;
    }

    /** Hears the time, and returns whether that may have let a job go that was held. */
    default boolean timePassed(long now) {
        return false;
    }

    /** Returns when it next may, or {@link Long#MAX_VALUE}. */
    default long nextChange() {
        return Long.MAX_VALUE;
    }
}
