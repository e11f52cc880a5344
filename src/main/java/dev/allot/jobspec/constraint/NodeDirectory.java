package dev.allot.jobspec.constraint;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A numbered list of nodes, indexed so that {@link Constraint#select} can judge thousands of them with a few operations
 * on sets. Immutable.
 */
public final class NodeDirectory {
    private final Hostlist hosts;
    private final int[] ranks;
    private final Map<String, BitSet> byProperty = new HashMap<>();

    /** Takes each node's name, rank and properties, in the same order. */
    public NodeDirectory(List<String> names, int[] ranks, List<? extends Map<String, String>> properties) {
        hosts = Hostlist.of(names);
        this.ranks = ranks.clone();
        for (int node = 0; node < ranks.length; node++) {
            for (String name : properties.get(node).keySet()) {
                byProperty.computeIfAbsent(name, unused -> new BitSet()).set(node);
            }
        }
    }

    BitSet all() {
        BitSet all = new BitSet();
        all.set(0, ranks.length);
        return all;
    }

    /** The set is the directory's own, and must not be changed. */
    BitSet withProperty(String name) {
        return byProperty.getOrDefault(name, new BitSet(0));
    }

    BitSet onHosts(Hostlist wanted) {
        return hosts.indexesOf(wanted);
    }

    BitSet onRanks(IdSet wanted) {
        BitSet found = new BitSet();
        for (int node = 0; node < ranks.length; node++) {
            if (wanted.contains(ranks[node])) {
                found.set(node);
            }
        }
        return found;
    }
}
