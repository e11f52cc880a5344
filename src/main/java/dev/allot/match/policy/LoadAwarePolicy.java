package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;
import java.util.OptionalLong;

/**
 * A match policy that sees the request and the load. It is registered as any {@link MatchPolicy} is.
 *
 * <p>For each entry of a request, it ranks all the subtrees that have room, at every level. The matcher enters the best,
 * chooses within it in the same way, and ranks again for whatever is still needed. Inside a node, {@link #score} decides.
 * {@link #stopsAtFirstFit} and {@link #ranksByRuns} do not apply.
 */
public interface LoadAwarePolicy extends MatchPolicy {
    /** The rank of a subtree that is not to be chosen as a whole. At height 0 it only means last. */
    long PASS = Long.MAX_VALUE;

    /**
     * Returns a subtree's rank. Lower is preferred. Ranks are remembered until the load changes: they may depend on what
     * the subtree's methods return, and on nothing else.
     */
    long rank(Subtree subtree);

    /** Returns whether to rank again after each one of the count, and not only when the chosen subtree is full. */
    default boolean placesOneAtATime() {
        return false;
    }

    /** Returns the seed of the lots by which equal ranks are drawn. Without one, they keep graph order. */
    default OptionalLong seed() {
        return OptionalLong.empty();
    }

    /** Keeps graph order. */
    @Override
    default long score(ResourceGraph graph, int vertex, int node) {
        return 0;
    }
}
