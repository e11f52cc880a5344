package dev.allot.match.search;

import dev.allot.match.need.Need;

/** Grants entries that compete for the same resources, keeping the contract of {@link Granter}. */
public interface Arbiter {
    /** Tries the policy's first choices, and then whatever else it takes to decide. */
    boolean fill(Need[] needs, int scope);

    /** Decides without trying the policy's first choices, which the caller has done. */
    boolean exhaustively(Need[] needs, int scope);

    /** Returns whether counts alone prove that the entries' least counts cannot be granted. This spends no budget. */
    boolean rulesOut(Need[] needs, int scope);
}
