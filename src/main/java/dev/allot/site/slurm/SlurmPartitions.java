package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Hostlist;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Translates partitions, once all the nodes are known. */
final class SlurmPartitions {
    private static final Pattern HARMLESS =
            Pattern.compile("partitionname|hidden|disablerootjobs|allocnodes|rootonly|alternate"
                    + "|totalcpus|totalnodes|tres|cpubind|nodesets|resumetimeout|suspendtimeout|powerdownonidle");

    private final SiteDraft draft;
    private final SlurmNodes nodes;
    private final Map<String, List<String>> nodeSets = new HashMap<>();

    SlurmPartitions(SiteDraft draft, SlurmNodes nodes) {
        this.draft = draft;
        this.nodes = nodes;
    }

    void addNodeSet(Map<String, Setting> line) {
        List<String> hosts = new ArrayList<>();
        Optional.ofNullable(line.get("feature")).ifPresent(feature -> hosts.addAll(nodes.withFeature(feature.value())));
        Optional.ofNullable(line.get("nodes")).ifPresent(list -> hosts.addAll(hosts(list)));
        nodeSets.put(requireNonNull(line.get("nodeset")).value(), hosts);
    }

    /** {@code isReport} says that the line is {@code scontrol}'s, which also prints what a partition only inherits. */
    void add(Map<String, Setting> line, boolean isReport) {
        Setting name = requireNonNull(line.get("partitionname"));
        Target queue = Target.top(draft)
                .in("queues", name.value())
                .about("partition " + name.value())
                .made(name.location());
        queue.put("nodes", "", name);
        for (Setting setting : line.values()) {
            if (setting.key().equals("default")) {
                if (setting.isYes()) {
                    Target.top(draft).put("default_queue", name.value(), setting);
                }
            } else if (setting.key().equals("preemptmode")
                    && isReport
                    && setting.isIdle()
                    && !draft.has(List.of("preemption", "by"))) {
                queue.put("preempt_mode", null, setting);
            } else if (!translate(setting, queue)
                    && !HARMLESS.matcher(setting.key()).matches()) {
                queue.unmodelled(setting);
            }
        }
    }

    static void defaultMemory(Setting setting, Target queue) {
        if (!setting.isIdle()) {
            queue.put("memory_per_cpu", null, setting);
            queue.put("memory_per_node", null, setting);
        }
        queue.put(setting.key().endsWith("cpu") ? "memory_per_cpu" : "memory_per_node", setting.mebibytes(), setting);
    }

    private boolean translate(Setting setting, Target queue) {
        switch (setting.key()) {
            case "nodes" ->
                queue.put(
                        "nodes",
                        setting.word().equals("all")
                                ? null
                                : Hostlist.of(hosts(setting)).toString(),
                        setting);
            case "state" ->
                queue.put(
                        "up",
                        setting.oneOf(Map.of("up", true, "down", false, "drain", false, "inactive", false))
                                ? null
                                : false,
                        setting);
            case "prioritytier" -> queue.put("tier", setting.count(), setting);
            case "priorityjobfactor" -> queue.put("priority", setting.count(), setting);
            case "priority" -> {
                queue.put("tier", setting.count(), setting);
                queue.put("priority", setting.count(), setting);
            }
            case "defaulttime" -> queue.put("default_time", setting.time(), setting);
            case "maxtime" -> queue.put("max.time", setting.time(), setting);
            case "maxnodes" -> queue.put("max.node", setting.count(), setting);
            case "minnodes" -> queue.put("min.node", setting.limit(), setting);
            case "defmempercpu", "defmempernode" -> defaultMemory(setting, queue);
            case "oversubscribe", "shared" -> {
                boolean exclusive = setting.word().equals("exclusive");
                queue.flag("exclusive", exclusive, setting);
                queue.unmodelled(
                        setting,
                        exclusive || setting.word().matches("no|(yes|force):1") ? List.of() : List.of(setting.value()));
            }
            case "lln" -> queue.flag("least_loaded", setting.isYes(), setting);
            case "qos" -> queue.put("qos", setting.isNothing() ? null : setting.word(), setting);
            case "preemptmode" -> queue.preemptMode("preempt_mode", setting);
            case "gracetime" -> queue.put("grace", setting.isIdle() ? null : setting.seconds(), setting);
            case "tresbillingweights" -> queue.weights("billing", setting);
            default -> {
                return false;
            }
        }
        return true;
    }

    private List<String> hosts(Setting list) {
        Set<String> hosts = new TreeSet<>(SiteGraph.BY_NAME);
        for (String name : list.isNothing() ? List.<String>of() : SlurmNodes.hosts(list)) {
            List<String> set = nodeSets.get(name);
            hosts.addAll(set != null ? set : nodes.known(list, Hostlist.of(List.of(name))));
        }
        return List.copyOf(hosts);
    }
}
