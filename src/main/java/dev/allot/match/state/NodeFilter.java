package dev.allot.match.state;

import dev.allot.graph.index.NodeIndex;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The nodes that a constraint allows, as bits by their numbers. */
public final class NodeFilter {
    final boolean allowsAll;
    private final NodeIndex nodes;
    private final long[] words;
    private final BitSet allowed;

    /** Makes the filter of a request without a constraint if {@code allowed} is null. */
    NodeFilter(NodeIndex nodes, @Nullable BitSet allowed) {
        this.nodes = nodes;
        this.allowed = allowed == null ? new BitSet(0) : allowed;
        allowsAll = allowed == null;
        words = this.allowed.toLongArray();
    }

    /** Returns the bits of 64 nodes. */
    public long word(int word) {
        return allowsAll ? -1L : word < words.length ? words[word] : 0;
    }

    boolean allows(int node) {
        return allowsAll || allowed.get(nodes.before(node));
    }

    /** Returns whether a node in a half-open range of positions is allowed. */
    boolean allowsAnyBetween(int from, int to) {
        int first = allowsAll ? 0 : allowed.nextSetBit(nodes.before(from));
        return allowsAll || (first >= 0 && first < nodes.before(to));
    }
}
