package dev.allot.sim;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;

/**
 * The policies of one simulation.
 *
 * @param queue used by this simulation alone
 * @param queueDepth how many waiting jobs the queue policy sees
 * @param reservationDepth how many jobs {@code hybrid} protects
 */
public record Scenario(
        MatchPolicy match,
        QueuePolicy queue,
        PassTiming timing,
        Reservations reservations,
        int queueDepth,
        int reservationDepth) {}
