package dev.allot.sim;

import dev.allot.queue.plan.Reservations;
import dev.allot.sim.metrics.NodeUse;
import dev.allot.sim.metrics.Scope;
import java.util.List;

/**
 * The result of a simulation.
 *
 * @param reservations what they held in the end; never {@link Reservations#AUTO}
 * @param jobs in submit order, measured or not, up to where the replay stopped
 * @param earlierRuns those after which a job went back to the queue
 * @param fullNodes how many nodes counted as used when, if details were asked for
 */
public record Schedule(
        Reservations reservations,
        List<JobRecord> jobs,
        List<JobRecord> earlierRuns,
        Scope scope,
        List<NodeUse.Stay> fullNodes,
        Metrics metrics,
        MatchCost cost) {
    public List<JobRecord> measuredJobs() {
        return Metrics.measured(jobs, scope);
    }
}
