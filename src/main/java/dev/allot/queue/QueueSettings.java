package dev.allot.queue;

import dev.allot.queue.job.PlainUnits;
import dev.allot.queue.rule.QueueRules;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import org.jspecify.annotations.Nullable;

/**
 * How one queue decides.
 *
 * @param policy used by this queue alone
 * @param queueDepth how many waiting jobs the policy sees
 * @param reservationDepth how many jobs {@code hybrid} protects
 * @param stock the interchangeable units that all jobs ask for, if reservations are to hold an amount; else null
 */
public record QueueSettings(
        QueuePolicy policy,
        PassTiming timing,
        int queueDepth,
        int reservationDepth,
        QueueRules rules,
        @Nullable PlainUnits stock) {}
