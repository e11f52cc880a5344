package dev.allot.match.search;

import dev.allot.match.need.Group;
import dev.allot.match.need.Need;

/**
 * Grants entries beneath a scope, in one window.
 *
 * <p>Every step of the search keeps one contract: it pushes its picks and returns true, or it leaves the stack as it
 * was and returns false. False means that nothing fits beside what is already claimed, unless the budget has run out.
 */
public interface Granter {
    /** Grants every entry of a list. */
    boolean fill(Group group, int scope);

    /** Grants one entry the policy's first choices, at the largest allowed count that fits. */
    boolean take(Need need, int scope);
}
