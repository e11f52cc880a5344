package dev.allot.site;

/**
 * What an account, or a user in one, is entitled to.
 *
 * @param shares or {@link #PARENTS_SHARES}
 * @param priority its factor in a job's priority; 0 takes the parent's
 * @param defaultQos empty takes the parent's
 * @param isDefault for a user, whether jobs that name no account go to this one
 */
public record Standing(long shares, long priority, String defaultQos, boolean isDefault, Limits limits) {
    /** An account's children stand in its place; a user goes first in the account. */
    public static final long PARENTS_SHARES = -1;

    public static final Standing DEFAULT = new Standing(1, 0, "", false, Limits.NONE);
}
