package dev.allot.sim.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Turns a Slurm job's totals into a shape. Slurm does not record how they were spread, so they are spread evenly. */
final class SacctShapes {
    private SacctShapes() {}

    /** Returns exclusive nodes, each with at least its share of the GPUs. */
    static String wholeNodes(long nodes, long gpus) {
        String shape = Processor.NODE.shape(nodes);
        return gpus == 0 ? shape : shape + "/gpu=" + (gpus + nodes - 1) / nodes;
    }

    /** Returns cores and GPUs on exactly this many nodes, or anywhere if {@code nodes} is not positive. */
    static String sharedNodes(long nodes, long cores, long gpus) {
        if (nodes <= 0) {
            return gpus == 0 ? Processor.CORE.shape(cores) : "[slot=" + cores + "{c}/core;slot=" + gpus + "{g}/gpu]";
        }
        // The first nodes take the remainders, which makes up to three groups of like nodes.
        List<String> groups = new ArrayList<>();
        long first = 0;
        for (long end : new TreeSet<>(List.of(cores % nodes, gpus % nodes, nodes)).tailSet(1L)) {
            long coresEach = Math.max(1, share(cores, nodes, first));
            long gpusEach = share(gpus, nodes, first);
            String label = first == 0 && end == nodes ? "" : "{g" + groups.size() + "}";
            String slot = gpusEach == 0 ? "core=" + coresEach : "[core=" + coresEach + ";gpu=" + gpusEach + "]";
            groups.add("node=" + (end - first) + "/slot=1" + label + "/" + slot);
            first = end;
        }
        return groups.size() == 1 ? groups.get(0) : "[" + String.join(";", groups) + "]";
    }

    private static long share(long total, long nodes, long node) {
        return total / nodes + (node < total % nodes ? 1 : 0);
    }
}
