package dev.allot.sim.metrics;

import dev.allot.engine.Footprint;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows each node, for the time that nodes are full and that GPUs are stranded. Events come in order of time. */
public final class NodeUse {

    private final Inventory machine;
    private final ResourceGraph graph;
    private final TimeSpan measured;

    private final Node[] nodes;
    private final @Nullable List<Stay> stays;
    private long now;
    private long fullNodes;
    private long strandedGpus;
    private double fullNodeSeconds;
    private double strandedGpuSeconds;

    /** So many nodes were full for a half-open interval. */
    public record Stay(long from, long to, long nodes) {}

    /** What is free of one node. What it has none of never runs out. */
    private static final class Node {
        private final boolean mayBeFull;
        private long cores;
        private long memory;
        private long gpus;
        private boolean isHeldWhole;

        Node(Topology topology, int position) {
            ResourceGraph graph = topology.graph();
            mayBeFull = topology.type(position) == graph.typeNamed("node");
            cores = topology.totals().beneath(position, graph.typeNamed("core"));
            cores = cores == 0 ? Long.MAX_VALUE : cores;
            memory = topology.totals().beneath(position, graph.typeNamed("memory"));
            memory = memory == 0 ? Long.MAX_VALUE : memory;
            gpus = topology.totals().beneath(position, graph.typeNamed("gpu"));
        }
    }

    public NodeUse(Inventory machine, TimeSpan measured, boolean keepsStays) {
        this.measured = measured;
        this.machine = machine;
        graph = machine.graph();
        nodes = new Node[machine.count()];
        Arrays.setAll(
                nodes,
                number ->
                        new Node(machine.topology(), machine.topology().nodes().position(number)));
        stays = keepsStays ? new ArrayList<>() : null;
    }

    /** A job starts (+1) or ends (-1). */
    public void change(long time, Footprint held, int sign) {
        advanceTo(time);
        for (Footprint.Share share : held.shares()) {
            for (int number = share.first(); number < share.end(); number++) {
                Node node = nodes[number];
                count(node, -1);
                node.isHeldWhole = share.whole() ? sign > 0 : node.isHeldWhole;
                node.cores -= sign * share.cores();
                node.memory -= sign * share.memory();
                node.gpus -= sign * share.gpus();
                count(node, 1);
            }
        }
    }

    /** So much of a type in a node, which no job holds, has gone down; or, if it is negative, come up. */
    public void lost(long time, int vertex, int type, long amount) {
        if (type == graph.typeNamed("gpu") && machine.numberOf(vertex) >= 0) {
            advanceTo(time);
            Node node = nodes[machine.numberOf(vertex)];
            count(node, -1);
            node.gpus -= amount;
            count(node, 1);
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

    private void count(Node node, int times) {
        fullNodes += node.mayBeFull && (node.cores <= 0 || node.isHeldWhole) ? times : 0;
        strandedGpus += node.cores <= 0 || node.memory <= 0 ? times * node.gpus : 0;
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
