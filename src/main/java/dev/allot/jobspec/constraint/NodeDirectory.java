package dev.allot.jobspec.constraint;

import static dev.allot.notation.InputException.quote;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.Suggestions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.StreamSupport;

/**
 * A numbered list of nodes, indexed so that {@link Constraint#select} can judge thousands of them with a few operations
 * on sets. Immutable.
 */
public final class NodeDirectory {
    private final Hostlist hosts;

    /** The nodes that have the name of an earlier one. */
    private final BitSet namesakes = new BitSet();

    private final Set<String> hostNames = new HashSet<>();
    private final long[] ranks;
    private final IdSet allRanks;
    private final Map<String, BitSet> byProperty = new HashMap<>();

    /** Takes each node's name, rank and properties, in the same order. */
    public NodeDirectory(List<String> names, int[] ranks, List<? extends Map<String, String>> properties) {
        this(names, Arrays.stream(ranks).asLongStream().toArray(), properties);
    }

    NodeDirectory(List<String> names, long[] ranks, List<? extends Map<String, String>> properties) {
        hosts = Hostlist.of(names);
        this.ranks = ranks;
        allRanks = IdSet.of(Arrays.stream(ranks).filter(rank -> rank >= 0).toArray());
        for (int node = 0; node < ranks.length; node++) {
            namesakes.set(node, !hostNames.add(names.get(node)));
            for (String name : properties.get(node).keySet()) {
                byProperty.computeIfAbsent(name, unused -> new BitSet()).set(node);
            }
        }
    }

    /**
     * Says which host, rank or property a constraint asks for that no node has: the first, if there are several. What
     * it only rules out does not count.
     */
    public Optional<String> unknownIn(Constraint constraint) {
        if (constraint instanceof Junction junction) {
            return junction.terms().stream()
                    .map(this::unknownIn)
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        if (constraint instanceof OnHosts wanted) {
            return unknownHost(wanted.hosts()).map(host -> "the machine has no host " + quote(host));
        }
        if (constraint instanceof OnRanks wanted) {
            return wanted.ranks().stream()
                    .filter(rank -> !allRanks.contains(rank))
                    .boxed()
                    .findFirst()
                    .map(rank -> "the machine has no rank " + quote(rank.toString()));
        }
        List<String> properties = constraint instanceof HasProperties wanted ? wanted.names() : List.of();
        return properties.stream()
                .filter(name -> !name.startsWith("^") && !byProperty.containsKey(name))
                .findFirst()
                .map(name -> "no node of the machine has the property " + quote(name)
                        + Suggestions.hint(name, new TreeSet<>(byProperty.keySet())));
    }

    /** Counting first spares spelling out a long list that is all known. */
    private Optional<String> unknownHost(Hostlist wanted) {
        BitSet known = onHosts(wanted);
        known.andNot(namesakes);
        return known.cardinality() == wanted.size()
                ? Optional.empty()
                : StreamSupport.stream(wanted.spliterator(), false)
                        .filter(host -> !hostNames.contains(host))
                        .findFirst();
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
