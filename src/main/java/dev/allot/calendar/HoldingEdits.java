package dev.allot.calendar;

import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The ways a holding changes after it is granted: part of it is released, or the graph beneath it changes. */
public final class HoldingEdits {
    private HoldingEdits() {}

    /**
     * Returns the holding without the subtrees at the {@code released} positions. An exclusive item above one of them
     * is split into the parts that remain.
     */
    public static Holding without(Holding holding, BitSet released) {
        Topology topology = holding.topology();
        BitSet gone = new BitSet();
        released.stream().forEach(position -> gone.set(position, topology.end(position)));
        gone.stream()
                .filter(position -> topology.nextTwin(position) != position)
                .boxed()
                .toList()
                .forEach(position -> topology.forEachMirror(position, false, gone::set));
        Holding.Builder rest = new Holding.Builder(topology);
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            if (holding.use(item).isWhole()) {
                keepWhole(holding, position, holding.use(item), gone, rest);
            } else if (!gone.get(position)) {
                rest.add(position, holding.use(item), holding.amount(item));
            }
        }
        for (int position : holding.leftOut()) {
            rest.leaveOut(position);
        }
        return withoutIdleDraws(holding, rest.build());
    }

    /** Returns the holding with so much less of the pools at some positions. */
    public static Holding less(Holding holding, Map<Integer, Long> amounts) {
        Holding.Builder rest = new Holding.Builder(holding.topology());
        for (int item = 0; item < holding.size(); item++) {
            Long less = amounts.get(holding.position(item));
            if (less == null || less < holding.amount(item)) {
                rest.add(holding.position(item), holding.use(item), holding.amount(item) - (less == null ? 0 : less));
            }
        }
        Arrays.stream(holding.leftOut()).forEach(rest::leaveOut);
        return rest.build();
    }

    /** A holding does not say which node draws how much, so a draw goes with the last of its feed's nodes. */
    private static Holding withoutIdleDraws(Holding before, Holding after) {
        BitSet idle = poolsThatFeed(before);
        idle.andNot(poolsThatFeed(after));
        return idle.isEmpty()
                ? after
                : less(
                        after,
                        idle.stream()
                                .map(after.topology()::positionOf)
                                .filter(pool -> pool >= 0)
                                .boxed()
                                .collect(Collectors.toMap(pool -> pool, pool -> Long.MAX_VALUE)));
    }

    /** Returns the vertices of the pools that a holding draws on, and that feed a node of which it has a part. */
    private static BitSet poolsThatFeed(Holding holding) {
        Topology topology = holding.topology();
        BitSet pools = new BitSet();
        if (holding.size() == 0 || !topology.isFeed(holding.position(holding.size() - 1))) {
            return pools;
        }
        BitSet nodes = new BitSet();
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            if (topology.isWithinNode(position) || holding.use(item).isWhole()) {
                nodes.set(topology.firstNodeAt(position), topology.endOfNodesAt(position));
            }
        }
        topology.feeds().stream()
                .flatMap(feeds -> feeds.all().stream())
                .filter(feed -> feed.nodes().intersects(nodes))
                .flatMapToInt(feed -> Arrays.stream(feed.pools()))
                .filter(pool -> holding.indexOf(pool) >= 0)
                .forEach(pool -> pools.set(topology.vertex(pool)));
        return pools;
    }

    private static void keepWhole(Holding holding, int position, Use use, BitSet gone, Holding.Builder rest) {
        Topology topology = holding.topology();
        if (gone.get(position)) {
            return;
        }
        if (!shadowsAny(topology, position, gone)) {
            rest.add(position, use, topology.size(position));
            return;
        }
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            if (!topology.isSparedRoot(child) && !holding.isLeftOut(child)) {
                keepWhole(holding, child, use, gone, rest);
            }
        }
    }

    private static boolean shadowsAny(Topology topology, int top, BitSet gone) {
        for (int at = gone.nextSetBit(top); at >= 0 && at < topology.end(top); at = gone.nextSetBit(at + 1)) {
            if (topology.shadows(top, at)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the holding on a changed graph. What was removed is dropped; what was attached beneath an exclusive
     * item was never granted, and is left out.
     */
    public static Holding movedTo(Holding holding, Topology to) {
        Topology from = holding.topology();
        int firstNewVertex = from.graph().vertexLimit();
        boolean grown = to.graph().vertexLimit() > firstNewVertex;
        Holding.Builder moved = new Holding.Builder(to);
        for (int item = 0; item < holding.size(); item++) {
            int position = samePlace(from, holding.position(item), to);
            if (position < 0) {
                continue;
            }
            moved.add(position, holding.use(item), holding.amount(item));
            if (grown && holding.use(item).isWhole() && !holding.isCovered(item)) {
                for (int inside = position + 1; inside < to.end(position); inside++) {
                    if (to.vertex(inside) >= firstNewVertex) {
                        moved.leaveOut(inside);
                    }
                }
            }
        }
        for (int old : holding.leftOut()) {
            int position = samePlace(from, old, to);
            if (position >= 0) {
                moved.leaveOut(position);
            }
        }
        return withoutIdleDraws(holding, moved.build());
    }

    /** Returns a holding without runs with all that lies in one vertex on one route: the first by which it is met. */
    public static Holding byFirstRoutes(Holding holding) {
        Topology topology = holding.topology();
        Map<Integer, Integer> routes = new HashMap<>();
        Holding.Builder joined = new Holding.Builder(topology);
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            joined.add(firstRoute(topology, position, routes), holding.use(item), holding.amount(item));
            for (int inside = position + 1; holding.use(item).isWhole() && inside < topology.end(position); inside++) {
                if (topology.nextTwin(inside) != inside && holding.shadows(inside)) {
                    firstRoute(topology, inside, routes);
                }
            }
        }
        for (int position : holding.leftOut()) {
            joined.leaveOut(position);
            topology.forEachMirror(position, false, joined::leaveOut);
        }
        return joined.build();
    }

    private static int firstRoute(Topology topology, int position, Map<Integer, Integer> routes) {
        int parent = topology.parent(position);
        if (parent == Topology.TOP) {
            return position;
        }
        Integer known = routes.get(topology.vertex(position));
        int route = known != null ? known : firstRoute(topology, parent, routes) + position - parent;
        routes.put(topology.vertex(position), route);
        return route;
    }

    /** Of a vertex's positions in the new topology, prefers the one reached by the same route. */
    private static int samePlace(Topology from, int position, Topology to) {
        int first = to.positionOf(from.vertex(position));
        if (first < 0 || to.nextTwin(first) == first) {
            return first;
        }
        int parent = samePlace(from, from.parent(position), to);
        int twin = first;
        do {
            twin = to.nextTwin(twin);
        } while (twin != first && to.parent(twin) != parent);
        return twin;
    }
}
