package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.site.Sharing;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteDraft;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates partitions, once all the nodes are known. */
final class SlurmPartitions {
    private static final Pattern HARMLESS =
            Pattern.compile("partitionname|hidden|disablerootjobs|allocnodes|rootonly|alternate"
                    + "|totalcpus|totalnodes|tres|cpubind|nodesets|resumetimeout|suspendtimeout|powerdownonidle");

    /** Settings of one thing. A later one here overrides an earlier, and any other, wherever it stands in the line. */
    private static final List<String> BY_STRENGTH = List.of("shared", "oversubscribe", "exclusive", "priority");

    private static final Pattern WITH_FEATURE = Pattern.compile("feature\\{(.*)}");

    private static final Pattern FORCED = Pattern.compile("force(?::(\\d{1,9}))?");
    private static final String USUAL_JOBS_PER_CORE = "4";

    private final SiteDraft draft;
    private final SlurmNodes nodes;
    private final boolean isReport;
    private final String clusterMode;
    private final Map<String, String> topologies;
    private final Map<String, Map<String, Setting>> nodeSets = new HashMap<>();

    /** {@code isReport} says that the lines are {@code scontrol}'s, which also prints what a partition only inherits. */
    SlurmPartitions(
            SiteDraft draft, SlurmNodes nodes, boolean isReport, String clusterMode, Map<String, String> topologies) {
        this.topologies = topologies;
        this.clusterMode = clusterMode.isEmpty() ? "off" : clusterMode;
        this.draft = draft;
        this.nodes = nodes;
        this.isReport = isReport;
    }

    void addNodeSet(Map<String, Setting> line) {
        nodeSets.put(requireNonNull(line.get("nodeset")).value(), line);
    }

    void add(Map<String, Setting> line) {
        Setting name = requireNonNull(line.get("partitionname"));
        if (draft.has(List.of("queues", name.value()))) {
            draft.note("the partition " + name.value() + " has several lines; the last holds");
            draft.put(List.of("queues", name.value()), null, name.location());
        }
        Target queue = Target.top(draft)
                .in("queues", name.value())
                .about("partition " + name.value())
                .made(name.location());
        queue.put("nodes", "", name);
        Stream<Setting> inOrder = withOneDefaultMemory(line, queue).values().stream()
                .sorted(Comparator.comparingInt(setting -> BY_STRENGTH.indexOf(setting.key())));
        inOrder.forEach(setting -> {
            if (!translate(setting, queue) && !HARMLESS.matcher(setting.key()).matches()) {
                queue.unmodelled(setting);
            }
        });
        Setting usual = line.get("defaulttime");
        Setting most = line.get("maxtime");
        if (usual != null && most != null && !usual.isNothing() && minutes(usual) > minutes(most)) {
            queue.note(usual, "is over its MaxTime, so Slurm ignores it");
            queue.put("default_time", null, usual);
        }
    }

    private static long minutes(Setting time) {
        return time.isNothing() ? Long.MAX_VALUE : (time.as(SlurmValues::seconds) + 59) / 60;
    }

    /** Where both are given, in whatever order and even as a default, that for a node holds. */
    static Map<String, Setting> withOneDefaultMemory(Map<String, Setting> settings, Target owner) {
        Map<String, Setting> kept = new LinkedHashMap<>(settings);
        Setting perCpu = kept.containsKey("defmempernode") ? kept.remove("defmempercpu") : null;
        if (perCpu != null && !perCpu.isIdle()) {
            owner.note(perCpu, "has no effect beside DefMemPerNode");
        }
        return kept;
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
            case "default" -> {
                if (setting.isYes()) {
                    Target.top(draft).put("default_queue", queue.path().get(1), setting);
                }
            }
            case "nodes" ->
                queue.put(
                        "nodes",
                        setting.word().equals("all")
                                ? null
                                : Hostlist.of(hosts(setting, queue)).toString(),
                        setting);
            case "state" ->
                queue.put(
                        "up",
                        setting.with(setting.name(), setting.word().replaceFirst("^(up|down|drain|inactive).*", "$1"))
                                        .oneOf(Map.of("up", true, "down", false, "drain", false, "inactive", false))
                                ? null
                                : false,
                        setting);
            case "prioritytier" -> queue.put("tier", setting.count(), setting);
            case "priorityjobfactor" -> queue.put("priority", setting.count(), setting);
            case "priority" -> {
                queue.put("tier", setting.count(), setting);
                queue.put("priority", setting.count(), setting);
            }
            case "defaulttime" -> queue.put("default_time", setting.minutes(), setting);
            case "maxtime" -> queue.put("max.time", setting.minutes(), setting);
            case "maxnodes" -> queue.put("max.node", setting.count(), setting);
            case "minnodes" -> queue.put("min.node", setting.limit(), setting);
            case "defmempercpu", "defmempernode" -> defaultMemory(setting, queue);
            case "maxcpuspernode" -> queue.put("cpus_per_node", setting.limit(), setting);
            case "topology" -> {
                if (topologies.isEmpty()) {
                    queue.unmodelled(
                            setting.with(setting.name(), setting.value().equals("default") ? "" : setting.value()));
                } else if (!setting.isNothing()) {
                    queue.put("topology", setting.as(this::topologyNamed), setting);
                }
            }
            case "lln" -> queue.flag("least_loaded", setting.isYes(), setting);
            case "qos" -> queue.put("qos", setting.isNothing() ? null : setting.word(), setting);
            case "preemptmode" -> {
                // A report repeats the cluster's mode, which a what-if must be able to change.
                boolean isInherited = isReport && setting.word().equals(clusterMode);
                queue.preemptMode(
                        "preempt_mode",
                        isInherited ? setting.with(setting.name(), "") : setting,
                        isInherited || setting.isNothing() ? null : "off");
            }
            case "gracetime" -> queue.put("grace", setting.isIdle() ? null : setting.seconds(), setting);
            case "tresbillingweights" -> queue.weights("billing", setting);
            default -> {
                return sharing(setting, queue);
            }
        }
        return true;
    }

    private boolean sharing(Setting setting, Target queue) {
        switch (setting.key()) {
            case "oversubscribe", "shared" -> {
                boolean exclusive = setting.word().equals("exclusive");
                queue.flag("exclusive", exclusive, setting);
                long jobs = jobsPerCore(setting, queue);
                queue.put("jobs_per_core", jobs > 1 ? jobs : null, setting);
                queue.unmodelled(
                        setting,
                        exclusive || jobs > 1 || setting.word().matches("no|(yes|force):[01]")
                                ? List.of()
                                : List.of(setting.value()));
            }
            case "exclusive" -> {
                String unit =
                        setting.oneOf(Map.of("no", "", "none", "", "node", "node", "user", "user", "topo", "topo"));
                queue.flag(unit.equals("user") ? "exclusive_user" : "exclusive", !unit.isEmpty(), setting);
                queue.unmodelled(setting, unit.equals("topo") ? List.of(setting.value()) : List.of());
            }
            case "exclusiveuser" -> queue.flag("exclusive_user", setting.isYes(), setting);
            case "exclusivetopo" -> {
                queue.flag("exclusive", setting.isYes(), setting);
                queue.unmodelled(setting);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Jobs that take turns on a core, or share whole nodes, are not modelled. */
    private long jobsPerCore(Setting setting, Target queue) {
        Matcher forced = FORCED.matcher(setting.word());
        return !forced.matches()
                        || clusterMode.contains("gang")
                        || Target.top(queue.draft()).has("queue_defaults.exclusive")
                ? 1
                : Math.min(Sharing.MOST_JOBS, Long.parseLong(requireNonNullElse(forced.group(1), USUAL_JOBS_PER_CORE)));
    }

    private String topologyNamed(String name) {
        String meaning = topologies.get(name);
        if (meaning == null) {
            throw new InputException("must be one of topology.yaml, which has no " + InputException.quote(name));
        }
        return meaning;
    }

    private List<String> hosts(Setting list, Target queue) {
        Set<String> hosts = new TreeSet<>(SiteGraph.BY_NAME);
        for (String name : list.isNothing() ? List.<String>of() : SlurmNodes.hosts(list)) {
            Map<String, Setting> set = nodeSets.get(name);
            Matcher feature = WITH_FEATURE.matcher(name);
            if (set != null) {
                SlurmRecords.first(set, "features").ifPresent(each -> hosts.addAll(nodes.withFeature(each.value())));
                SlurmRecords.first(set, "nodes")
                        .ifPresent(each -> (each.word().equals("all") ? nodes.present() : SlurmNodes.hosts(each))
                                .forEach(hosts::add));
            } else {
                hosts.addAll(feature.matches() ? nodes.withFeature(feature.group(1)) : List.of(name));
            }
        }
        List<String> unknown =
                hosts.stream().filter(host -> !nodes.isKnown(host)).toList();
        if (!unknown.isEmpty() && !isReport) {
            throw list.error("names " + InputException.quote(unknown.get(0)) + ", which is no node");
        }
        draft.note(queue.subject() + "has nodes that 'scontrol show nodes' does not list", unknown);
        return List.copyOf(hosts);
    }
}
