package dev.allot.sim;

import java.util.List;

/**
 * The result of a simulation.
 *
 * @param reservations never {@link Reservations#AUTO}
 * @param jobs in submit order
 */
public record Schedule(Reservations reservations, List<JobRecord> jobs, Metrics metrics, MatchCost cost) {}
