package dev.allot.sim.metrics;

import dev.allot.engine.Grant;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows each node, for the time that nodes are full and that GPUs are stranded. Events come in order of time. */
public final class NodeUse implements Grant.AmountVisitor {
    private static final List<String> PARTS = List.of("core", "gpu", "memory");
    private static final int CORE = PARTS.indexOf("core");
    private static final int GPU = PARTS.indexOf("gpu");
    private static final int MEMORY = PARTS.indexOf("memory");

    private final Inventory machine;
    private final int plainNode;
    private final ResourceGraph graph;
    private final TimeSpan measured;
    private final int[] partOfType;

    // By node and part.
    private final long[] totals;
    private final long[] free;

    private final BitSet heldWhole = new BitSet();
    private final @Nullable List<Stay> stays;
    private int sign;
    private long now;
    private long fullNodes;
    private long strandedGpus;
    private double fullNodeSeconds;
    private double strandedGpuSeconds;

    /** So many nodes were full for a half-open interval. */
    public record Stay(long from, long to, long nodes) {}

    public NodeUse(Inventory machine, TimeSpan measured, boolean keepsStays) {
        this.measured = measured;
        this.machine = machine;
        graph = machine.graph();
        plainNode = graph.typeNamed("node");
        partOfType = new int[graph.typeCount()];
        Arrays.setAll(partOfType, type -> PARTS.indexOf(graph.typeName(type)));
        Topology topology = machine.topology();
        int[] types = PARTS.stream().mapToInt(graph::typeNamed).toArray();
        totals = new long[machine.count() * types.length];
        Arrays.setAll(
                totals,
                at -> topology.totals()
                        .beneath(topology.nodes().position(at / types.length), types[at % types.length]));
        free = totals.clone();
        stays = keepsStays ? new ArrayList<>() : null;
    }

    /** A job starts (+1) or ends (-1). */
    public void change(long time, Grant grant, int change) {
        advanceTo(time);
        sign = change;
        grant.forEachAmountInNodes(this);
    }

    @Override
    public void held(int node, int type, long amount) {
        boolean isTheNode = type == graph.typeOf(node);
        if (machine.numberOf(node) < 0 || (partOfType[type] < 0 && !isTheNode)) {
            return;
        }
        int at = machine.numberOf(node) * PARTS.size();
        count(node, at, -1);
        if (isTheNode) {
            heldWhole.set(node, sign > 0);
        } else {
            free[at + partOfType[type]] -= sign * amount;
        }
        count(node, at, 1);
    }

    /** So much of a type in a node, which no job holds, has gone down; or, if it is negative, come up. */
    public void lost(long time, int node, int type, long amount) {
        if (partOfType[type] == GPU) {
            advanceTo(time);
            sign = 1;
            held(node, type, amount);
        }
    }

    private void advanceTo(long time) {
        if (stays != null && time > now && fullNodes > 0) {
            stays.add(new Stay(now, time, fullNodes));
        }
        fullNodeSeconds += (double) fullNodes * measured.overlap(now, time);
        strandedGpuSeconds += (double) strandedGpus * measured.overlap(now, time);
        now = time;
    }

    private void count(int node, int at, int times) {
        boolean outOfCores = isUsedUp(at + CORE);
        fullNodes += (outOfCores || heldWhole.get(node)) && graph.typeOf(node) == plainNode ? times : 0;
        strandedGpus += outOfCores || isUsedUp(at + MEMORY) ? times * free[at + GPU] : 0;
    }

    private boolean isUsedUp(int part) {
        return free[part] <= 0 && totals[part] > 0;
    }

    /** Returns the time that nodes were held whole or had every core busy, summed over the nodes. */
    public double fullNodeSeconds() {
        return fullNodeSeconds;
    }

    /** Returns the time that GPUs were idle on nodes without free cores or without free memory. */
    public double strandedGpuSeconds() {
        return strandedGpuSeconds;
    }

    /** Returns how many nodes were full when, if that was asked for. */
    public List<Stay> stays() {
        return stays == null ? List.of() : stays;
    }
}
