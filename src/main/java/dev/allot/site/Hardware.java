package dev.allot.site;

import dev.allot.notation.Hostlist;
import dev.allot.notation.Location;
import java.util.List;
import java.util.Map;

/**
 * A site's machine.
 *
 * @param switches by name
 * @param placesBySwitch whether jobs are kept to few switches, and not to runs of consecutive nodes
 * @param blocks by the name that a queue gives as its topology
 * @param licences how many there are, by name
 */
public record Hardware(
        List<NodeGroup> nodes,
        Map<String, Switch> switches,
        boolean placesBySwitch,
        Map<String, Blocks> blocks,
        Map<String, Long> licences,
        Exclusion excluded) {
    public static final Hardware NONE = new Hardware(List.of(), Map.of(), false, Map.of(), Map.of(), Exclusion.NONE);

    /**
     * Like nodes.
     *
     * @param cores in all the sockets together
     * @param threads of each core
     * @param memory in MiB
     * @param gres how much of each generic resource, in the order in which they are given out. No name stands for what another does.
     * @param weight lighter nodes are taken first
     */
    public record NodeGroup(
            Hostlist hosts,
            int sockets,
            int cores,
            int threads,
            long memory,
            Map<String, Long> gres,
            List<String> features,
            long weight,
            boolean up,
            Location location) {}

    /** A switch, and what hangs from it. */
    public record Switch(Hostlist nodes, List<String> switches, Location location) {}

    /**
     * Nodes in blocks, which pair up in their order to larger ones.
     *
     * @param sizes the nodes that a job is taken to find in one block, and in each larger one that binds it. Without any, those of the
     *     smallest block, and every size does.
     */
    public record Blocks(List<Hostlist> nodes, List<Integer> sizes) {}
}
