package dev.allot.queue.rule;

/** A site's rules, one for each stage that has a choice to make beside the queue policy's. */
public record QueueRules(EligibilityRule eligibility, PriorityRule priority, PreemptionRule preemption) {
    /** Every job is eligible at once, waits its turn, and runs to its end. */
    public static final QueueRules PLAIN =
            new QueueRules(EligibilityRule.ALWAYS, PriorityRule.AS_STATED, PreemptionRule.NO_ONE);
}
