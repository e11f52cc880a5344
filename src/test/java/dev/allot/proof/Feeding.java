package dev.allot.proof;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.allot.Allocation;
import dev.allot.emit.Format;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The model's other subsystems: random feeds over a machine's nodes, and what requests draw from them. */
final class Feeding {
    private static final List<String> TYPES = List.of("power", "bandwidth");

    /** An owner with its pools, and the parts that it is linked to. */
    private record Feed(int type, Part owner, List<Part> pools, List<Part> linked) {
        boolean feeds(Part node) {
            return linked.stream()
                    .anyMatch(part -> part == node || part.beneath().contains(node));
        }
    }

    /** The model does not say how a draw is shared in this list. */
    private static final class Unmodelled extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Dice dice;
    private final Machine machine;
    private final Options options;
    private final List<Feed> feeds = new ArrayList<>();

    /** Without dice there are no feeds. */
    Feeding(Dice dice, Machine machine, Options options) {
        this.dice = dice;
        this.machine = machine;
        this.options = options;
        List<Part> places = machine.parts().stream()
                .filter(part -> !nodesAt(part).isEmpty() && !part.isInsideNode())
                .toList();
        for (int type = 0; dice != null && type < TYPES.size(); type++) {
            if (!dice.oneIn(4)) {
                add(type, List.of(machine.root), 16);
            }
            for (int more = dice.between(feeds.size() == 0 || feeds.get(feeds.size() - 1).type != type ? 1 : 0, 4);
                    more > 0;
                    more--) {
                add(
                        type,
                        Stream.generate(() -> dice.pick(places))
                                .limit(dice.between(1, 2))
                                .distinct()
                                .toList(),
                        8);
            }
        }
    }

    private void add(int type, List<Part> linked, int most) {
        Part owner = new Part("unit", feeds.size());
        owner.path = "/" + TYPES.get(type) + "-grid0/" + owner.name;
        for (int id = dice.oneIn(4) ? 1 : 0; id >= 0; id--) {
            Part pool = Machine.add(owner, TYPES.get(type), id);
            pool.size = dice.between(2, most);
            pool.unit = "W";
        }
        feeds.add(new Feed(type, owner, owner.children, linked));
    }

    boolean isEmpty() {
        return feeds.isEmpty();
    }

    ResourceGraph addTo(ResourceGraph graph) {
        GraphBuilder builder = graph.toBuilder();
        Map<Integer, Integer> roots = new HashMap<>();
        for (Feed feed : feeds) {
            String subsystem = TYPES.get(feed.type);
            int root = roots.computeIfAbsent(feed.type, type -> {
                int grid = builder.addVertex(Vertex.of(subsystem + "-grid", 0));
                builder.setRoot(subsystem, grid);
                return grid;
            });
            int owner = builder.addVertex(Machine.vertexOf(feed.owner));
            builder.addEdge(root, owner, subsystem);
            feed.pools.forEach(pool -> builder.addEdge(owner, builder.addVertex(Machine.vertexOf(pool)), subsystem));
            feed.linked.forEach(part -> builder.addEdge(owner, graph.find(part.path)[0], subsystem));
        }
        return feeds.isEmpty() ? graph : builder.build();
    }

    /** Returns the owners and the pools. */
    List<Part> parts() {
        return feeds.stream()
                .flatMap(feed -> Stream.concat(Stream.of(feed.owner), feed.pools.stream()))
                .toList();
    }

    /** Adds draws to some of a request's lists. */
    Request drawing(Request plain) {
        for (int tries = feeds.isEmpty() ? 0 : 5; tries > 0; tries--) {
            Map<String, double[]> drawn = new HashMap<>();
            try {
                Jobspec jobspec = plain.jobspec();
                List<Resource> entries = drawing(jobspec.resources(), null, new double[2], drawn);
                if (!drawn.isEmpty()) {
                    return plain.drawing(
                            new Jobspec(entries, List.of(), jobspec.duration(), jobspec.constraint(), null), drawn);
                }
            } catch (Unmodelled otherPlaces) {
                // The next try puts them elsewhere.
            }
        }
        return plain;
    }

    /** Notes by label what each vertex of an entry draws, and returns the list with its draws. */
    private List<Resource> drawing(List<Resource> list, Resource owner, double[] inflow, Map<String, double[]> drawn) {
        List<Resource> entries = new ArrayList<>();
        double[] flow = inflow.clone();
        if (dice.oneIn(3)) {
            int type = dice.oneIn(4) ? 1 : 0;
            int amount = dice.between(1, owner == null ? 12 : 4);
            entries.add(new Resource(TYPES.get(type), Count.of(amount), null, null, null, null, List.of()));
            flow[type] += amount;
        }
        boolean flows = flow[0] + flow[1] > 0;
        long units = list.stream().mapToLong(this::units).sum();
        if (flows && owner != null && !owner.isSlot() && (units == 0 || all(owner, part -> part.node() != null))) {
            require(units(owner) > 0
                    && (all(owner, part -> part.node() != null)
                            || machine.parts().stream().allMatch(part -> part.parents.size() == 1)));
            drawn.put(owner.label(), flow);
            flow = new double[2];
        } else if (flows) {
            require(units > 0
                    && list.stream().allMatch(this::isPlain)
                    && Wish.of(list, options).size() == list.size());
            require(owner == null
                    || !owner.isSlot()
                    || isInNodes(owner)
                    || list.stream().noneMatch(this::isInNodes));
        }
        for (Resource e : list) {
            double[] share = DoubleStream.of(flow)
                    .map(all -> all * units(e) / Math.max(1, units) / e.count().min())
                    .toArray();
            entries.add(new Resource(
                    e.type(),
                    e.count(),
                    e.unit(),
                    e.exclusive(),
                    e.label(),
                    e.ids(),
                    drawing(e.with(), e, share, drawn)));
        }
        return entries;
    }

    /** Returns whether the entry always has as many nodes, or slots in nodes, as the model counts. */
    private boolean isPlain(Resource entry) {
        boolean isMixed =
                entry.isSlot() && !isInNodes(entry) && entry.with().stream().anyMatch(this::isInNodes);
        return entry.count().isFixed()
                && !entry.type().equals("xor_slot")
                && !isMixed
                && Wish.of(entry.with(), options).size() == entry.with().size()
                && entry.with().stream().allMatch(this::isPlain);
    }

    private long units(Resource entry) {
        long beneath = entry.with().stream().mapToLong(this::units).sum();
        if (entry.isSlot()) {
            return entry.count().min() * (isInNodes(entry) ? 1 : beneath);
        }
        if (!all(entry, part -> !part.isPool())) {
            return 0;
        }
        return entry.count().min()
                * (all(entry, part -> part.node() != null)
                        ? 1
                        : all(entry, part -> part.beneath().stream().noneMatch(Part::isNode))
                                ? 0
                                : Math.max(1, beneath));
    }

    private boolean isInNodes(Resource entry) {
        return entry.isSlot() ? entry.with().stream().allMatch(this::isInNodes) : all(entry, Part::isInsideNode);
    }

    private boolean all(Resource entry, Predicate<Part> test) {
        return machine.parts().stream()
                .filter(part -> part.type.equals(entry.type()))
                .allMatch(test);
    }

    private static void require(boolean isModelled) {
        if (!isModelled) {
            throw new Unmodelled();
        }
    }

    private static List<Part> nodesAt(Part part) {
        return part.node() != null
                ? List.of(part.node())
                : part.beneath().stream().filter(Part::isNode).toList();
    }

    /** Returns what claims draw from each feed, rounded up; null if one draws on a node that has no feed. */
    private long[] drawn(List<Claim> claims, Request request) {
        double[] sums = new double[feeds.size()];
        for (Claim claim : claims) {
            double[] amounts = request.drawn().getOrDefault(claim.label(), new double[2]);
            List<Part> nodes = amounts[0] + amounts[1] > 0 ? nodesAt(claim.part()) : List.of();
            for (Part node : nodes) {
                double[] unfed = amounts.clone();
                for (int i = 0; i < sums.length; i++) {
                    if (feeds.get(i).feeds(node)) {
                        sums[i] += amounts[feeds.get(i).type] / nodes.size();
                        unfed[feeds.get(i).type] = 0;
                    }
                }
                if (unfed[0] + unfed[1] > 0) {
                    return null;
                }
            }
        }
        return DoubleStream.of(sums)
                .mapToLong(sum -> (long) Math.ceil(sum - 1e-6))
                .toArray();
    }

    boolean bears(List<Claim> claims, Request request, ToLongFunction<Part> free) {
        long[] drawn = drawn(claims, request);
        return drawn != null
                && IntStream.range(0, drawn.length)
                        .allMatch(i -> drawn[i]
                                <= feeds.get(i).pools.stream().mapToLong(free).sum());
    }

    /** Checks that a grant lists just what its claims draw, all of it free, and returns that by pool. */
    Map<Part, Long> checkDraws(Allocation grant, List<Claim> claims, Request request, ToLongFunction<Part> free) {
        Map<String, Long> listed = new HashMap<>();
        for (JsonNode vertex : Granted.JSON.readTree(grant.print(Format.JGF)).findValues("metadata")) {
            listed.put(
                    vertex.at("/paths/" + vertex.get("type").asString()).asString(""),
                    vertex.path("size").asLong(1));
        }
        Map<Part, Long> amounts = new HashMap<>();
        long[] drawn = drawn(claims, request);
        for (int i = 0; i < drawn.length; i++) {
            List<Part> pools = feeds.get(i).pools;
            pools.forEach(pool -> amounts.put(pool, listed.getOrDefault(pool.path, 0L)));
            assertEquals(drawn[i], pools.stream().mapToLong(amounts::get).sum(), "what is drawn from " + pools);
            pools.forEach(pool -> assertTrue(amounts.get(pool) <= free.applyAsLong(pool), pool + " is overdrawn"));
        }
        return amounts;
    }

    @Override
    public String toString() {
        return feeds.stream()
                .map(feed -> Machine.describe(feed.owner) + " feeds " + feed.linked)
                .toList()
                .toString();
    }
}
