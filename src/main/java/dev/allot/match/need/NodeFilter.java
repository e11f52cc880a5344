package dev.allot.match.need;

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
        return some == null ? this : new NodeFilter(nodes, select(some));
    }

    /** Returns the bits of 64 nodes. */
    public long word(int word) {
        return allowsAll ? -1L : words[word];
    }

    public int count() {
        return allowsAll ? nodes.count() : allowed.cardinality();
    }

    public boolean isSameAs(NodeFilter other) {
        return Arrays.equals(words, other.words);
    }

    public boolean allowsAll() {
        return allowsAll;
    }

    /** Returns the first allowed node in a half-open range, or else the range's end. */
    public int next(int from, int to) {
        return allowsAll ? from : Bits.next(words, from, to);
    }

    /** Does the same for a node that is not allowed. */
    public int nextForbidden(int from, int to) {
        return allowsAll ? to : Bits.nextClear(words, from, to);
    }

    /** Returns those of some nodes that are allowed, as a new set. */
    public BitSet select(BitSet some) {
        BitSet both = some.get(0, nodes.count());
        if (!allowsAll) {
            both.and(allowed);
        }
        return both;
    }

    public boolean allowsNumber(int number) {
        return allowsAll || Bits.get(words, number);
    }

    public boolean allows(int node) {
        return allowsAll || Bits.get(words, nodes.before(node));
    }

    /** Returns whether a node in a half-open range of positions is allowed. */
    public boolean allowsAnyBetween(int from, int to) {
        int first = allowsAll ? 0 : allowed.nextSetBit(nodes.before(from));
        return allowsAll || (first >= 0 && first < nodes.before(to));
    }
}
