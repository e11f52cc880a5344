package dev.allot.sim;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.graph.index.Topology;
import dev.allot.notation.InputException;
import dev.allot.sim.trace.Cap;
import dev.allot.sim.trace.StatusChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The caps that a trace sets on a machine's pools, pool by pool. */
public final class PoolCaps {
    private PoolCaps() {}

    /** From a time on, jobs may have at most so much of the pool at a position. */
    public record Change(long time, int position, long most) {}

    /**
     * Takes changes in order of time, and returns the caps among them that change something.
     *
     * @throws InputException if one is not for pools outside the nodes, or its unit does not convert
     */
    public static List<Change> of(List<StatusChange> changes, Machine machine) {
        Topology topology = machine.inventory().topology();
        Map<List<Long>, Change> lastOfItsSecond = new LinkedHashMap<>();
        for (StatusChange change : changes) {
            Cap cap = change.cap();
            try {
                for (List<Integer> pools : cap == null ? List.<List<Integer>>of() : poolsByFeed(change, machine)) {
                    long[] parts = requireNonNull(cap).on(machine.graph(), pools);
                    for (int i = 0; i < parts.length; i++) {
                        int position = topology.positionOf(pools.get(i));
                        lastOfItsSecond.put(
                                List.of(change.time(), (long) position), new Change(change.time(), position, parts[i]));
                    }
                }
            } catch (InputException unfit) {
                throw unfit.at(change.location());
            }
        }
        Map<Integer, Long> current = new HashMap<>();
        List<Change> kept = new ArrayList<>();
        for (Change change : lastOfItsSecond.values()) {
            if (requireNonNullElse(current.put(change.position, change.most), topology.size(change.position))
                    != change.most) {
                kept.add(change);
            }
        }
        return kept;
    }

    /** Returns the vertices that a cap names. Those of one feed add up, and so stand together. */
    private static Collection<List<Integer>> poolsByFeed(StatusChange change, Machine machine) {
        Topology topology = machine.inventory().topology();
        Map<Integer, Integer> firstOfFeed = new HashMap<>();
        topology.feeds().stream()
                .flatMap(feeds -> feeds.all().stream())
                .forEach(feed -> Arrays.stream(feed.pools()).forEach(pool -> firstOfFeed.put(pool, feed.pools()[0])));
        Map<Integer, List<Integer>> pools = new LinkedHashMap<>();
        for (int vertex : Arrays.stream(change.verticesIn(machine.graph()))
                .sorted()
                .distinct()
                .toArray()) {
            int position = topology.positionOf(vertex);
            if (position < 0 || !topology.isPool(position) || topology.isWithinNode(position)) {
                throw new InputException(
                        machine.graph().name(vertex) + " is no pool outside the nodes, so it cannot have a cap");
            }
            pools.computeIfAbsent(firstOfFeed.getOrDefault(position, position), first -> new ArrayList<>())
                    .add(vertex);
        }
        return pools.values();
    }
}
