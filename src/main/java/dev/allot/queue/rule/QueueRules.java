package dev.allot.queue.rule;

import dev.allot.site.Site;

/**
 * A site's rules, one for each choice that the queue has to make beside the queue policy's.
 *
 * @param site for the settings of the queue policy
 * @param lanes how many sets of queues there are that share no node with one another
 */
public record QueueRules(
        Site site,
        int lanes,
        AdmissionRule admission,
        EligibilityRule eligibility,
        PriorityRule priority,
        LimitRule limits,
        AccessRule access,
        PreemptionRule preemption) {
    /** Every job is eligible at once, waits its turn, and runs to its end. */
    public static final QueueRules PLAIN = of(EligibilityRule.ALWAYS, PriorityRule.AS_STATED, PreemptionRule.NO_ONE);

    public static QueueRules of(EligibilityRule eligibility, PriorityRule priority, PreemptionRule preemption) {
        return new QueueRules(
                Site.NONE,
                1,
                AdmissionRule.ANY_JOB,
                eligibility,
                priority,
                LimitRule.NONE,
                AccessRule.ANY_NODE,
                preemption);
    }

    /** Returns whether a queue policy always sees every job in the line. */
    public boolean hidesNoJob() {
        return lanes == 1 && limits.equals(LimitRule.NONE);
    }
}
