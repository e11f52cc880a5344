package dev.allot.queue;

import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.QueueRules;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;

/**
 * How one queue decides.
 *
 * @param policy used by this queue alone
 * @param queueDepth how many waiting jobs the policy sees
 * @param reservationDepth how many jobs {@code hybrid} protects
 */
public record QueueSettings(
        QueuePolicy policy,
        PassTiming timing,
        int queueDepth,
        int reservationDepth,
        QueueRules rules,
        Reservations reservations) {
    public static final String USUAL_POLICY = "easy";
    public static final int USUAL_RESERVATION_DEPTH = 64;
}
