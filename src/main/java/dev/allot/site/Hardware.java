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
 */
public record Hardware(
        List<NodeGroup> nodes, Map<String, Switch> switches, boolean placesBySwitch, Exclusion excluded) {
    public static final Hardware NONE = new Hardware(List.of(), Map.of(), false, Exclusion.NONE);

    /**
     * Like nodes.
     *
     * @param cores in all the sockets together
     * @param threads of each core
     * @param memory in MiB
     * @param gpus how many of each type; an unknown type is the empty string
     * @param weight lighter nodes are taken first
     */
    public record NodeGroup(
            Hostlist hosts,
            int sockets,
            int cores,
            int threads,
            long memory,
            Map<String, Integer> gpus,
            List<String> features,
            long weight,
            boolean up,
            Location location) {}

    /** A switch, and what hangs from it. */
    public record Switch(Hostlist nodes, List<String> switches, Location location) {}
}
