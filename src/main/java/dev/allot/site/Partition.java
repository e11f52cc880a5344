package dev.allot.site;

import dev.allot.jobspec.constraint.Constraint;
import java.util.Map;

/**
 * One of a site's queues. Times are seconds and memory is MiB; 0 is no default.
 *
 * @param tier the jobs of a higher one go first, whatever their priority
 * @param priority its factor in a job's priority
 * @param least what a job must ask for, by {@link Limits resource}
 * @param most what a job may ask for
 * @param exclusive whether jobs get whole nodes
 * @param topology the name of the site's blocks that bind its jobs, {@link #FLAT}, or empty for its switches
 * @param leastLoaded whether jobs go to the nodes with most free
 * @param qos whose limits hold in it; may be empty
 * @param billing what a unit of each resource costs; if empty, a CPU costs 1
 */
public record Partition(
        String name,
        Constraint nodes,
        boolean up,
        long tier,
        long priority,
        long defaultTime,
        long memoryPerCpu,
        long memoryPerNode,
        Map<String, Long> least,
        Map<String, Long> most,
        boolean exclusive,
        Sharing sharing,
        String topology,
        boolean leastLoaded,
        String qos,
        Eviction eviction,
        Map<String, Double> billing) {
    public static final String FLAT = "flat";

    /** The whole machine, without bounds. */
    public static final Partition OPEN = open("");

    Partition on(Constraint otherNodes) {
        return with(otherNodes, sharing, topology);
    }

    /** Returns it without its bounds on the CPUs of a node, and on which nodes go together. */
    public Partition unbound() {
        return with(nodes, new Sharing(sharing.jobsPerCore(), 0, sharing.byUser()), FLAT);
    }

    private Partition with(Constraint otherNodes, Sharing otherSharing, String otherTopology) {
        return new Partition(
                name,
                otherNodes,
                up,
                tier,
                priority,
                defaultTime,
                memoryPerCpu,
                memoryPerNode,
                least,
                most,
                exclusive,
                otherSharing,
                otherTopology,
                leastLoaded,
                qos,
                eviction,
                billing);
    }

    public static Partition open(String name) {
        return new Partition(
                name,
                Constraint.ALWAYS,
                true,
                1,
                1,
                0,
                0,
                0,
                Map.of(),
                Map.of(),
                false,
                Sharing.PLAIN,
                "",
                false,
                "",
                Eviction.AS_THE_SITE,
                Map.of());
    }
}
