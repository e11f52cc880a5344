package dev.allot.sim;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;

/**
 * The policies of one simulation.
 *
 * @param queue used by this simulation alone
 * @param queueDepth how many waiting jobs the queue policy sees
 * @param reservationDepth how many jobs {@code hybrid} protects
 * @param spanCost the share by which a job runs longer for each level at which it spans more than the least possible
 */
public record Scenario(
        MatchPolicy match,
        QueuePolicy queue,
        PassTiming timing,
        Reservations reservations,
        int queueDepth,
        int reservationDepth,
        double spanCost) {}
