package dev.allot.emit.write;

import java.util.Map;

/** The vertices that some output lists, with every ancestor of each. */
public interface Listing {
    /** Visits each vertex once, children before their parent, in graph order. */
    void walk(Visitor visitor);

    /** Returns JGF metadata beyond the graph's own, such as {@code ephemeral}, by key. */
    default Map<String, Map<String, String>> annotations(int position) {
        return Map.of();
    }

    /** Receives the vertices of a listing. */
    interface Visitor {
        /** Offers a subtree of which all that it shadows is listed; returning true skips its visits. */
        default boolean takesInFull(int position) {
            return false;
        }

        /** Receives a vertex; the root's depth is 1. */
        void vertex(int position, int depth, long amount, boolean exclusive, boolean parentExclusive);

        /** Receives consecutive leaves of one type inside a node, each of size 1 and held whole. */
        default void leaves(int first, int count, int depth, boolean parentExclusive) {
            for (int position = first; position < first + count; position++) {
                vertex(position, depth, 1, true, parentExclusive);
            }
        }
    }
}
