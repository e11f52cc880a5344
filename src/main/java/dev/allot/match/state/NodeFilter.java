package dev.allot.match.state;

import dev.allot.calendar.Bits;
import dev.allot.graph.index.NodeIndex;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The nodes that a constraint allows, by their numbers. */
public final class NodeFilter {
    private final boolean allowsAll;
    private final NodeIndex nodes;
    private final BitSet allowed;
    private final long[] words;

    /** Makes the filter of a request without a constraint if {@code allowed} is null. */
    public NodeFilter(NodeIndex nodes, @Nullable BitSet allowed) {
        this.nodes = nodes;
        this.allowed = allowed == null ? new BitSet(0) : allowed;
        allowsAll = allowed == null;
        words = allowsAll ? new long[0] : Arrays.copyOf(this.allowed.toLongArray(), nodes.count() / Long.SIZE + 1);
    }

    /** Returns the filter of those that are also among some; null stands for all. */
    public NodeFilter among(@Nullable BitSet some) {
        if (some == null) {
            return this;
        }
        BitSet both = some.get(0, nodes.count());
        if (!allowsAll) {
            both.and(allowed);
        }
        return new NodeFilter(nodes, both);
    }

    /** Returns the bits of 64 nodes. */
    public long word(int word) {
        return allowsAll ? -1L : words[word];
    }

    public boolean allowsAll() {
        return allowsAll;
    }

    public boolean allowsNumber(int number) {
        return allowsAll || Bits.get(words, number);
    }

    boolean allows(int node) {
        return allowsAll || Bits.get(words, nodes.before(node));
    }

    /** Returns whether a node in a half-open range of positions is allowed. */
    boolean allowsAnyBetween(int from, int to) {
        int first = allowsAll ? 0 : allowed.nextSetBit(nodes.before(from));
        return allowsAll || (first >= 0 && first < nodes.before(to));
    }
}
