package dev.allot.report;

import static java.util.stream.Collectors.groupingBy;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Feed;
import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.sim.Machine;
import dev.allot.sim.PoolCaps;
import dev.allot.sim.trace.StatusChange;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How much jobs may have of one type of pool over time: what is up, and within its caps. */
final class PoolLimits {
    private final ResourceGraph graph;
    private final Topology topology;
    private final @Nullable Feeds feeds;
    private final int[] pools;

    /** The vertices whose status is not the graph's. */
    private final BitSet flipped = new BitSet();

    private final Map<Integer, Long> capsByVertex = new HashMap<>();

    private PoolLimits(Machine machine, String type) {
        graph = machine.graph();
        topology = machine.inventory().topology();
        int number = graph.typeNamed(type);
        feeds = topology.feedsOf(number);
        pools = IntStream.range(0, graph.vertexLimit())
                .filter(vertex -> graph.isPresent(vertex) && graph.typeOf(vertex) == number)
                .toArray();
    }

    /** Takes a trace's changes, and returns the limit by the times from which it holds, the first being 0. */
    static NavigableMap<Long, Long> of(Machine machine, String type, List<StatusChange> changes) {
        PoolLimits limits = new PoolLimits(machine, type);
        Map<Long, List<PoolCaps.Change>> caps =
                PoolCaps.of(changes, machine).stream().collect(groupingBy(PoolCaps.Change::time));
        NavigableMap<Long, Long> overTime = new TreeMap<>(Map.of(0L, limits.now()));
        changes.stream()
                .collect(groupingBy(StatusChange::time, TreeMap::new, Collectors.toList()))
                .forEach((time, ofOneSecond) -> {
                    ofOneSecond.stream().filter(change -> change.cap() == null).forEach(limits::mark);
                    caps.getOrDefault(time, List.of())
                            .forEach(
                                    cap -> limits.capsByVertex.put(limits.topology.vertex(cap.position()), cap.most()));
                    long limit = limits.now();
                    if (limit != overTime.lastEntry().getValue()) {
                        overTime.put(time, limit);
                    }
                });
        return overTime;
    }

    private void mark(StatusChange change) {
        for (int vertex : change.verticesIn(graph)) {
            flipped.set(vertex, graph.isUp(vertex) != change.up());
        }
    }

    private long now() {
        return feeds != null
                ? through(feeds)
                : Arrays.stream(pools)
                        .filter(this::isReached)
                        .mapToLong(this::allowed)
                        .sum();
    }

    /** A feed gives no more than those within it can pass on, unless it has nodes of its own. */
    private long through(Feeds levels) {
        long[] within = new long[levels.all().size()];
        long total = 0;
        for (Feed feed : levels.all()) {
            long own = Arrays.stream(feed.pools())
                    .filter(pool -> isFed(topology.vertex(pool)))
                    .mapToLong(pool -> allowed(topology.vertex(pool)) * levels.grainsOf(pool))
                    .sum();
            long given = levels.isInnermostOfANode(feed.index()) ? own : Math.min(own, within[feed.index()]);
            if (levels.enclosing(feed.index()) < 0) {
                total += given;
            } else {
                within[levels.enclosing(feed.index())] += given;
            }
        }
        return total;
    }

    private long allowed(int pool) {
        return Math.min(graph.size(pool), capsByVertex.getOrDefault(pool, Long.MAX_VALUE));
    }

    private boolean isReached(int vertex) {
        return vertex < 0 || (isUp(vertex) && isReached(Inventory.parentOf(graph, vertex)));
    }

    private boolean isFed(int pool) {
        return isUp(pool)
                && IntStream.range(0, graph.parentCount(pool))
                        .allMatch(i -> isUp(graph.edgeSource(graph.parentEdge(pool, i))));
    }

    private boolean isUp(int vertex) {
        return graph.isUp(vertex) != flipped.get(vertex);
    }
}
