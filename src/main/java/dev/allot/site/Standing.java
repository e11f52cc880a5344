package dev.allot.site;

import java.util.Map;

/**
 * What an account, or a user in one, is entitled to.
 *
 * @param shares or {@link #PARENTS_SHARES}
 * @param priority its factor in a job's priority; 0 takes the parent's
 * @param defaultQos empty takes the parent's
 * @param isDefault for a user, whether jobs that name no account go to this one
 * @param usage what it had been billed when the replay begins, in seconds and after decay; for an account, at least its users'
 * @param minutesUsed the same by resource, in minutes
 * @param queues for a user, the standings that hold in its place in single queues
 * @param isOnlyInQueues whether the user has no other
 */
public record Standing(
        long shares,
        long priority,
        String defaultQos,
        boolean isDefault,
        Limits limits,
        double usage,
        Map<String, Long> minutesUsed,
        Map<String, Standing> queues,
        boolean isOnlyInQueues) {
    /** An account's children stand in its place; a user goes first in the account. */
    public static final long PARENTS_SHARES = -1;

    public static final Standing DEFAULT = new Standing(1, 0, "", false, Limits.NONE, 0, Map.of(), Map.of(), false);
}
