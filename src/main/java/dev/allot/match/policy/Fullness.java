package dev.allot.match.policy;

/** How loaded a subtree is: the share of its cores that is taken, or first that of its GPUs for a job that wants any. */
final class Fullness {
    private static final long STEPS = 1 << 20;

    /** More than any subtree's fullness. */
    static final long FULL = 2 * STEPS * STEPS;

    private Fullness() {}

    static long of(Subtree subtree) {
        return (subtree.asks("gpu") > 0 ? taken(subtree, "gpu") * STEPS : 0) + taken(subtree, "core");
    }

    private static long taken(Subtree subtree, String type) {
        long total = subtree.total(type);
        return total == 0 ? 0 : (long) ((STEPS - 1) * (double) (total - subtree.free(type)) / total);
    }
}
