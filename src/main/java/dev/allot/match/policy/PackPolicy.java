package dev.allot.match.policy;

/** The fullest nodes first, but those with GPUs or large memory last, for a job that can do without. */
final class PackPolicy implements LoadAwarePolicy {
    /** A node with more than this many times the median node's memory is kept for the jobs that need it. */
    private static final double LARGE_MEMORY = 1.5;

    @Override
    public String name() {
        return "pack";
    }

    @Override
    public long rank(Subtree subtree) {
        if (subtree.height() > 0) {
            return PASS;
        }
        boolean wastesGpus = subtree.total("gpu") > 0 && subtree.asks("gpu") == 0;
        boolean isLarge =
                subtree.total("memory") > LARGE_MEMORY * subtree.typical("memory") * Math.max(1, subtree.total("node"));
        long reluctance = (wastesGpus ? 2L : 0L) + (isLarge ? 1L : 0L);
        return reluctance * Fullness.FULL - Fullness.of(subtree);
    }
}
