package dev.allot.match.policy;

/** How loaded a subtree is for an entry: by its cores, and by its GPUs and its memory if the entry asks for those. */
final class Fullness {
    private static final long STEPS = 1 << 20;

    /** More than any subtree's fullness. */
    static final long FULL = 2 * STEPS * STEPS;

    private Fullness() {}

    static long of(Subtree subtree) {
        long gpus = subtree.asks("gpu") > 0 ? taken(subtree, "gpu") : 0;
        long memory = subtree.asks("memory") > 0 ? taken(subtree, "memory") : 0;
        return gpus * STEPS + Math.max(taken(subtree, "core"), memory);
    }

    private static long taken(Subtree subtree, String type) {
        long total = subtree.total(type);
        return total == 0 ? 0 : (long) ((STEPS - 1) * (double) (total - subtree.free(type)) / total);
    }
}
