package dev.allot.sim;

import dev.allot.sim.metrics.NodeUse;
import java.util.List;

/**
 * The result of a simulation.
 *
 * @param reservations never {@link Reservations#AUTO}
 * @param jobs in submit order
 * @param fullNodes how many nodes counted as used when, if details were asked for
 */
public record Schedule(
        Reservations reservations,
        List<JobRecord> jobs,
        List<NodeUse.Stay> fullNodes,
        Metrics metrics,
        MatchCost cost) {}
