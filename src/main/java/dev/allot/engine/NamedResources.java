package dev.allot.engine;

import dev.allot.calendar.Holding;
import dev.allot.calendar.HoldingEdits;
import dev.allot.calendar.Use;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.JgfFragment;
import dev.allot.graph.io.Rv1;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names resources of the graph, as a job's R does, to adopt or release. Immutable. */
public final class NamedResources {
    public enum Kind {
        JGF,
        JGF_SHORTHAND,
        RV1
    }

    private final Kind kind;
    private final Input file;

    /** The answer that it stands for, if it was not read. */
    private final @Nullable Grant granted;

    private final LongPredicate keepsRank;

    private NamedResources(Kind kind, Input file, @Nullable Grant granted, LongPredicate keepsRank) {
        this.kind = kind;
        this.file = file;
        this.granted = granted;
        this.keepsRank = keepsRank;
    }

    /** The input is read each time that it is used. */
    public static NamedResources of(Kind kind, Input file) {
        return new NamedResources(kind, file, null, rank -> true);
    }

    /** Names exactly what was granted, less any vertices that have been removed since. */
    public static NamedResources of(Grant granted) {
        return new NamedResources(
                Kind.RV1, Input.ofText("", "job " + granted.booking().job()), granted, rank -> true);
    }

    /** Returns a set of which a job adopts only these ranks, and what lies outside nodes. */
    public NamedResources onRanks(IdSet ranks) {
        return new NamedResources(kind, file, granted, keepsRank.and(ranks::contains));
    }

    /** Returns what a job with these resources holds. */
    public Holding holding(Engine machine) {
        try {
            Holding.Builder items = new Holding.Builder(machine.topology());
            if (granted != null) {
                return kept(machine, HoldingEdits.movedTo(granted.holding().byVertex(), machine.topology()));
            }
            if (kind == Kind.RV1) {
                addRanks(machine, items);
            } else {
                addVertices(machine, items);
            }
            return kept(machine, items.build());
        } catch (InputException fault) {
            throw fault.at(Location.of(file.name()));
        }
    }

    private Holding kept(Engine machine, Holding holding) {
        long[] others = new HeldNodes(holding)
                .ranks().stream().filter(keepsRank.negate()).toArray();
        return others.length == 0 ? holding : HoldingEdits.without(holding, machine.nodesOf(IdSet.of(others)));
    }

    /** Returns what is left of a holding, which must have a part in each of these. Of a draw, the amount named is taken. */
    public Holding takenFrom(Engine machine, Holding holding) {
        try {
            Topology topology = machine.topology();
            List<JgfFragment.Use> uses =
                    kind == Kind.RV1 ? List.of() : JgfFragment.read(file).resolve(machine.graph());
            BitSet tops =
                    kind == Kind.RV1 ? machine.nodesOf(Rv1.readRanks(file)) : fragmentTops(machine, holding, uses);
            BitSet held = new BitSet();
            holding.addFootprintTo(held);
            for (int top = tops.nextSetBit(0); top >= 0; top = tops.nextSetBit(top + 1)) {
                if (held.get(top, topology.end(top)).isEmpty()) {
                    String name = machine.graph().name(topology.vertex(top));
                    throw new InputException("the job holds nothing of " + name);
                }
            }
            Map<Integer, Long> draws = new HashMap<>();
            for (JgfFragment.Use use : uses) {
                int position = topology.positionOf(use.vertex());
                if (topology.isFeed(position)) {
                    draws.put(position, use.size());
                    tops.clear(position);
                }
            }
            return HoldingEdits.without(draws.isEmpty() ? holding : HoldingEdits.less(holding, draws), tops);
        } catch (InputException fault) {
            throw fault.at(Location.of(file.name()));
        }
    }

    /** A vertex that is listed only on the way to others is not itself released, unless the job holds it whole. */
    private static BitSet fragmentTops(Engine machine, Holding holding, List<JgfFragment.Use> uses) {
        BitSet listed = positions(machine, uses);
        BitSet tops = new BitSet();
        for (int position = listed.nextSetBit(0); position >= 0; position = listed.nextSetBit(position + 1)) {
            int item = holding.indexOf(position);
            boolean wholeNode = item >= 0
                    && holding.use(item).isWhole()
                    && machine.topology().isWithinNode(position);
            tops.set(position, wholeNode || isLowest(machine.topology(), listed, position));
        }
        return tops;
    }

    private static BitSet positions(Engine machine, List<JgfFragment.Use> uses) {
        BitSet positions = new BitSet();
        for (JgfFragment.Use use : uses) {
            int position = machine.topology().positionOf(use.vertex());
            if (position >= 0) {
                positions.set(position);
            }
        }
        return positions;
    }

    private static boolean isLowest(Topology topology, BitSet listed, int position) {
        int next = listed.nextSetBit(position + 1);
        return next < 0 || !topology.contains(position, next);
    }

    private void addVertices(Engine machine, Holding.Builder items) {
        Topology topology = machine.topology();
        List<JgfFragment.Use> uses = JgfFragment.read(file).resolve(machine.graph());
        BitSet listed = positions(machine, uses);
        BitSet byAnyRoute = (BitSet) listed.clone();
        listed.stream().forEach(position -> topology.forEachMirror(position, false, byAnyRoute::set));
        for (JgfFragment.Use use : uses) {
            int first = topology.positionOf(use.vertex());
            if (first < 0) {
                // A job from another subsystem matters here only for the vertices that the two share.
                continue;
            }
            int position = Math.max(first, topology.openRoute(first, at -> !byAnyRoute.get(at)));
            boolean isEnd = isLowest(topology, byAnyRoute, position);
            if (use.exclusive()) {
                add(machine, position, kind == Kind.JGF_SHORTHAND ? Use.DECLARED_WHOLE : Use.WHOLE, items);
                // As in a grant, parts that are down are left out, unless the job is known to have them.
                IntStream.range(position + 1, topology.end(position))
                        .filter(inside ->
                                !byAnyRoute.get(inside) && !machine.graph().isUp(topology.vertex(inside)))
                        .forEach(items::leaveOut);
            } else if (topology.isPool(position) && (use.shared() || isEnd)) {
                items.add(position, Use.AMOUNT, Math.min(use.size(), topology.size(position)));
            } else if (use.shared() || (isEnd && (topology.isWithinNode(position) || !use.leadsOn()))) {
                add(machine, position, Use.SHARED, items);
            }
        }
    }

    private void addRanks(Engine machine, Holding.Builder items) {
        Topology topology = machine.topology();
        List<Rv1.Rank> ranks = Rv1.read(file).ranks().stream()
                .filter(rank -> keepsRank.test(rank.rank()))
                .toList();
        Map<Integer, Integer> nodes = new HashMap<>();
        machine.nodesOf(IdSet.of(ranks.stream().mapToLong(Rv1.Rank::rank).toArray())).stream()
                .forEach(node -> nodes.putIfAbsent(topology.rank(node), node));
        for (Rv1.Rank rank : ranks) {
            addRank(machine, rank, nodes.getOrDefault(rank.rank(), -1), items);
        }
    }

    /** A rank of which every leaf is listed is held as a whole node, and so is one that lists no children. */
    private static void addRank(Engine machine, Rv1.Rank rank, int node, Holding.Builder items) {
        Topology topology = machine.topology();
        ResourceGraph graph = machine.graph();
        String host = graph.name(topology.vertex(node));
        if (!host.equals(rank.host())) {
            throw new InputException("rank " + rank.rank() + " is " + host + ", not " + rank.host());
        }
        Map<String, Long> found = new HashMap<>();
        boolean whole = true;
        for (int position = node + 1; position < topology.end(node); ) {
            int vertex = topology.vertex(position);
            boolean isListed = rank.children()
                    .getOrDefault(graph.type(vertex), IdSet.EMPTY)
                    .contains(graph.id(vertex));
            if (isListed) {
                found.merge(graph.type(vertex), 1L, Long::sum);
                add(machine, position, Use.WHOLE, items);
            }
            whole &= isListed || topology.row(position) >= 0 || topology.isSpared(position);
            position = isListed ? topology.end(position) : position + 1;
        }
        rank.children().forEach((type, ids) -> {
            if (found.getOrDefault(type, 0L) < ids.size()) {
                throw new InputException(host + " does not have all of " + type + " " + ids);
            }
        });
        if (whole || found.isEmpty()) {
            add(machine, node, Use.WHOLE, items);
        }
    }

    private static void add(Engine machine, int position, Use use, Holding.Builder items) {
        Topology topology = machine.topology();
        items.add(position, use, topology.size(position));
        int node = topology.nodeOf(position);
        if (node >= 0 && machine.wholeNodes().includes(topology.type(node))) {
            items.add(node, Use.DECLARED_WHOLE, topology.size(node));
        }
    }
}
