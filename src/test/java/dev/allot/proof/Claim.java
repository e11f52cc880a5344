package dev.allot.proof;

import dev.allot.jobspec.Resource;

/**
 * One part, named by one entry of a request.
 *
 * @param label the entry's
 * @param above the claim of the nearest entry above that is no slot, or null
 */
record Claim(String label, Part part, Use use, long amount, Claim above) {
    enum Use {
        /** The part and all that it covers. */
        WHOLE,
        /** Some of a pool. */
        AMOUNT,
        /** A leaf that other jobs may share, but not hold exclusively. */
        SHARED,
        /** Nothing: the part is only on the way to others. */
        PASSAGE;

        /** Rules 4 and 5. */
        static Use of(Resource entry, Part part, boolean inSlot) {
            if (entry.exclusive() != null ? entry.exclusive() : inSlot) {
                return WHOLE;
            }
            if (!entry.with().isEmpty()) {
                return PASSAGE;
            }
            if (part.isPool()) {
                return AMOUNT;
            }
            return entry.exclusive() == null ? WHOLE : SHARED;
        }
    }

    boolean isWithin(Claim other) {
        return above != null && (above == other || above.isWithin(other));
    }
}
