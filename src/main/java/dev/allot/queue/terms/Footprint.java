package dev.allot.queue.terms;

import dev.allot.engine.Grant;
import dev.allot.inventory.Inventory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a grant holds of each node, in the order of the nodes' numbers. */
public final class Footprint {
    private final List<Share> shares = new ArrayList<>();

    /**
     * What is held of one node.
     *
     * @param memory in MiB
     */
    public record Share(int node, int cores, long memory, int gpus) {}

    public Footprint(Grant grant, Inventory machine) {
        Collector collector = new Collector(machine);
        grant.forEachAmountInNodes(collector);
        collector.flush();
        shares.sort(Comparator.comparingInt(Share::node));
    }

    public List<Share> shares() {
        return shares;
    }

    public BitSet nodes() {
        BitSet nodes = new BitSet();
        shares.forEach(share -> nodes.set(share.node));
        return nodes;
    }

    /** Adds it up. A job on whole nodes is charged only the memory that it asks for, if it asks for any. */
    public Tres tres(Inventory machine, @Nullable TaskRequest asked) {
        long cpus = 0;
        long memory = 0;
        long gpus = 0;
        String gpuType = "";
        for (Share share : shares) {
            Inventory.Build build = machine.build(share.node);
            long wanted = asked != null && asked.exclusive() ? asked.memoryOn(build, share.cores) : 0;
            cpus += (long) share.cores * build.threads();
            memory += wanted > 0 ? Math.min(wanted, share.memory) : share.memory;
            gpus += share.gpus;
            gpuType = gpuType.isEmpty() && share.gpus > 0 ? build.gpuType() : gpuType;
        }
        return new Tres(cpus, memory, shares.size(), gpus, gpuType);
    }

    /** The amounts of one node come together. */
    private final class Collector implements Grant.AmountVisitor {
        private final Inventory machine;
        private final int coreType;
        private final int memoryType;
        private final int gpuType;
        private int vertex = -1;
        private boolean whole;
        private long cores;
        private long memory;
        private long gpus;

        Collector(Inventory machine) {
            this.machine = machine;
            coreType = machine.graph().typeNamed("core");
            memoryType = machine.graph().typeNamed("memory");
            gpuType = machine.graph().typeNamed("gpu");
        }

        @Override
        public void held(int node, int type, long amount) {
            if (node != vertex) {
                flush();
                vertex = node;
            }
            whole |= type == machine.graph().typeOf(node);
            cores += type == coreType ? amount : 0;
            memory += type == memoryType ? amount : 0;
            gpus += type == gpuType ? amount : 0;
        }

        void flush() {
            if (vertex >= 0) {
                int number = machine.numberOf(vertex);
                Inventory.Build build = machine.build(number);
                shares.add(
                        whole
                                ? new Share(number, build.cores(), build.memory(), build.gpus())
                                : new Share(number, (int) cores, machine.mebibytes(memory), (int) gpus));
            }
            whole = false;
            cores = 0;
            memory = 0;
            gpus = 0;
        }
    }
}
