package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.io.common.Hosts;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.Limits;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects the nodes that Slurm's lines describe, and writes like ones as one group. */
final class SlurmNodes {
    private static final int MOST_NODES = 1_000_000;
    private static final String MIXED_GPUS = "GPU types within one node";

    /** What a line may say that does not bear on scheduling, or follows from the rest. */
    private static final Pattern HARMLESS =
            Pattern.compile("nodename|nodehostname|nodeaddr|bcastaddr|port|reason|comment"
                    + "|tmpdisk|cpubind|boards|sockets|socketsperboard|corespersocket|threadspercore|cpus|procs|cputot|realmemory"
                    + "|memspeclimit|corespeccount|gres|features?|availablefeatures|weight|state");

    private final SiteDraft draft;
    private final Map<String, Node> nodes = new TreeMap<>(SiteGraph.BY_NAME);

    /** {@code keys} are those of a site file, but for the GPUs, whose types {@code gres.conf} may yet give. */
    private record Node(Map<String, Object> keys, Map<String, Long> gpus, List<String> features, Location location) {}

    SlurmNodes(SiteDraft draft) {
        this.draft = draft;
    }

    /** Adds the nodes of one line. {@code isReport} says that it is {@code scontrol}'s, full of passing figures. */
    void add(Map<String, Setting> line, boolean isReport) {
        Setting name = requireNonNull(line.get("nodename"));
        Target notes = Target.top(draft).about("nodes");
        line.values().stream()
                .filter(setting -> isReport
                        ? bearsOnReplay(setting)
                        : !HARMLESS.matcher(setting.key()).matches())
                .forEach(notes::unmodelled);
        Map<String, Object> keys = processors(line);
        long memory = number(line, 0, "realmemory") - number(line, 0, "memspeclimit");
        if (memory > 1) {
            keys.put("memory", memory);
        }
        List<String> features = first(line, "features", "feature", "availablefeatures")
                .map(setting -> SlurmValues.list(setting.value()))
                .orElse(List.of());
        if (!features.isEmpty()) {
            keys.put("features", features);
        }
        if (number(line, 1, "weight") != 1) {
            keys.put("weight", number(line, 1, "weight"));
        }
        String state = first(line, "state").map(Setting::word).orElse("");
        if (state.contains("future") || (!isReport && state.matches("down|drain|fail.*"))) {
            keys.put("up", false);
        }
        Map<String, Long> gpus =
                first(line, "gres").map(gres -> gpus(gres, notes)).orElse(Map.of());
        for (String host : hosts(name)) {
            if (nodes.size() == MOST_NODES
                    || nodes.put(host, new Node(keys, gpus, features, name.location())) != null) {
                throw name.error("lists " + host + " a second time, or there are over " + MOST_NODES + " nodes");
            }
        }
    }

    /** A report's state is that of one moment, so the node is taken as up. */
    private static boolean bearsOnReplay(Setting reported) {
        return reported.key().equals("cpuspeclist")
                || (reported.key().equals("state")
                        && reported.word().matches(".*(down|drain|fail).*")
                        && !reported.word().contains("power"));
    }

    private static Map<String, Object> processors(Map<String, Setting> line) {
        long cpus = number(line, 0, "cpus", "procs", "cputot");
        long threads = Math.max(1, number(line, 1, "threadspercore"));
        long perSocket = Math.max(1, number(line, 1, "corespersocket"));
        long sockets = number(line, 0, "sockets");
        sockets = sockets > 0 ? sockets : number(line, 1, "boards") * number(line, 0, "socketsperboard");
        long cores = sockets > 0 && line.containsKey("corespersocket")
                ? sockets * perSocket
                : Math.max(1, cpus > 0 ? cpus / threads : Math.max(1, sockets) * perSocket);
        // A site may count cores as its CPUs, or leave some out.
        cores = cpus > 0 ? Math.min(cores, cpus) : cores;
        threads = cpus > 0 ? cpus / cores : threads;
        sockets = sockets > 0 ? sockets : line.containsKey("corespersocket") ? Math.max(1, cores / perSocket) : 1;
        cores = Math.max(1, cores - number(line, 0, "corespeccount"));
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("sockets", Math.min(sockets, cores));
        keys.put("cores", cores);
        if (threads > 1) {
            keys.put("threads", threads);
        }
        return keys;
    }

    private static Map<String, Long> gpus(Setting gres, Target notes) {
        Map<String, Long> gpus = new TreeMap<>();
        gres.as(SlurmValues::devices).forEach((resource, count) -> {
            if (Limits.isHeld(resource)) {
                gpus.put(resource.replaceFirst("^gpu:?", ""), count);
            } else {
                notes.unmodelled(gres.with(resource, Long.toString(count)));
            }
        });
        return gpus;
    }

    /** Takes a line of {@code gres.conf}. The counts are {@code slurm.conf}'s, but only this may have the type. */
    void addDevices(Map<String, Setting> line) {
        Setting type = line.get("type");
        first(line, "cores", "cpus")
                .ifPresent(cores -> Target.top(draft).about("gres.conf").unmodelled(cores));
        if (type == null || !first(line, "name").map(Setting::word).orElse("").equals(Limits.GPU)) {
            return;
        }
        Setting names = line.get("nodename");
        for (String host : names == null ? List.copyOf(nodes.keySet()) : hosts(names)) {
            Node node = nodes.get(host);
            if (node != null && node.gpus.keySet().equals(Set.of(""))) {
                Map<String, Long> typed = Map.of(type.value(), requireNonNull(node.gpus.get("")));
                nodes.put(host, new Node(node.keys, typed, node.features, node.location));
            } else if (node != null
                    && !node.gpus.isEmpty()
                    && node.gpus.keySet().stream().noneMatch(type.value()::equalsIgnoreCase)) {
                draft.unmodelled(MIXED_GPUS, names == null ? host : names.value(), type.location());
            }
        }
    }

    long coresOf(Hostlist hosts) {
        long cores = 0;
        for (String host : hosts) {
            Node node = nodes.get(host);
            cores += node == null ? 0 : (Long) requireNonNull(node.keys.get("cores"));
        }
        return cores;
    }

    /** Returns the hosts of a list that must all be nodes, in order. */
    List<String> known(Setting list, Hostlist hosts) {
        List<String> known = new ArrayList<>();
        for (String host : hosts) {
            if (!nodes.isEmpty() && !nodes.containsKey(host)) {
                throw list.error("names " + InputException.quote(host) + ", which is no node");
            }
            known.add(host);
        }
        return known;
    }

    List<String> withFeature(String feature) {
        return nodes.keySet().stream()
                .filter(host -> requireNonNull(nodes.get(host)).features.contains(feature))
                .toList();
    }

    void write() {
        Map<List<Object>, List<String>> groups = new LinkedHashMap<>();
        nodes.forEach((host, node) -> groups.computeIfAbsent(List.of(node.keys, node.gpus), key -> new ArrayList<>())
                .add(host));
        for (List<String> hosts : groups.values()) {
            Node node = requireNonNull(nodes.get(hosts.get(0)));
            String name = Hostlist.of(hosts).toString();
            Map<String, Object> keys = new LinkedHashMap<>(node.keys);
            if (!node.gpus.isEmpty()) {
                keys.put(
                        "gpus",
                        node.gpus.size() == 1 && node.gpus.containsKey("")
                                ? requireNonNull(node.gpus.get(""))
                                : node.gpus);
            }
            if (node.gpus.size() > 1) {
                draft.unmodelled(MIXED_GPUS, name, node.location);
            }
            draft.put(List.of("nodes", name), keys, node.location);
        }
    }

    /** Reads a host list of no more than a machine can have. */
    static Hostlist hosts(Setting list) {
        Hostlist hosts = list.as(SlurmValues::hosts);
        if (hosts.size() > MOST_NODES) {
            throw list.error("has more than the limit of " + MOST_NODES + " nodes");
        }
        hosts.forEach(host -> list.as(text -> Hosts.id(host)));
        return hosts;
    }

    private static long number(Map<String, Setting> line, long otherwise, String... keys) {
        return first(line, keys)
                .map(Setting::count)
                .map(count -> Math.min(count, Integer.MAX_VALUE))
                .orElse(otherwise);
    }

    private static Optional<Setting> first(Map<String, Setting> line, String... keys) {
        return Stream.of(keys).map(line::get).filter(Objects::nonNull).findFirst();
    }
}
