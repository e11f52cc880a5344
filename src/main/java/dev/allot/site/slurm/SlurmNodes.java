package dev.allot.site.slurm;

import static dev.allot.site.slurm.SlurmRecords.first;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.graph.io.common.Hosts;
import dev.allot.inventory.Gres;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Collects the nodes that Slurm's lines describe, and writes like ones as one group. */
final class SlurmNodes {
    private static final int MOST_NODES = 1_000_000;

    /** What a line may say that is modelled, or does not bear on scheduling. */
    private static final Pattern HARMLESS =
            Pattern.compile("nodename|nodehostname|nodeaddr|bcastaddr|port|reason|comment|parameters"
                    + "|tmpdisk|cpubind|boards|sockets|socketsperboard|corespersocket|threadspercore|cpus|procs|cputot|realmemory"
                    + "|memspeclimit|corespeccount|cpuspeclist|gres|features?|availablefeatures|weight|state");

    private static final long HEAVIEST = (1L << 32) - 2;

    private final SiteDraft draft;
    private final Map<String, Node> nodes = new TreeMap<>(SiteGraph.BY_NAME);
    private final Map<String, String> states = new HashMap<>();
    private final Map<String, String> namesByHostname = new HashMap<>();

    private record Node(
            UsableNode usable, List<String> features, long weight, NodeDevices devices, Location location) {}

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
        List<String> features = new ArrayList<>(first(line, "features", "availablefeatures")
                .map(setting -> SlurmValues.list(setting.value()))
                .orElse(List.of()));
        Node node = new Node(
                UsableNode.of(line, notes.about("the nodes " + name.value())),
                features,
                first(line, "weight")
                        .map(weight -> requireNonNullElse(weight.count(), HEAVIEST))
                        .orElse(1L),
                first(line, "gres")
                        .map(gres -> NodeDevices.of(gres, features, notes))
                        .orElse(NodeDevices.NONE),
                name.location());
        String state = first(line, "state").map(Setting::word).orElse("");
        Hostlist hosts = hosts(name);
        for (String host : hosts) {
            if (nodes.size() == MOST_NODES || nodes.put(host, node) != null) {
                throw name.error("lists " + host + " a second time, or there are over " + MOST_NODES + " nodes");
            }
            states.put(host, isReport && !state.startsWith("future") ? "" : state);
        }
        Iterator<String> names = hosts.iterator();
        first(line, "nodehostname")
                .map(SlurmNodes::hosts)
                .filter(hostnames -> hostnames.size() == hosts.size())
                .ifPresent(hostnames -> hostnames.forEach(each -> namesByHostname.putIfAbsent(each, names.next())));
    }

    /** A report's state is that of one moment, so the node is taken as up. */
    private static boolean bearsOnReplay(Setting reported) {
        return reported.key().equals("restrictedcorespergpu")
                || (reported.key().equals("state")
                        && reported.word().matches(".*(down|drain|fail).*")
                        && !reported.word().contains("power"));
    }

    /** Takes a line of {@code DownNodes}. */
    void addStates(Map<String, Setting> line) {
        String state = first(line, "state").map(Setting::word).orElse("down");
        List<String> unknown = new ArrayList<>();
        for (String host : hosts(requireNonNull(line.get("downnodes")))) {
            if (!nodes.containsKey(host)) {
                unknown.add(host);
            } else if (!state.equals("unknown")) {
                states.put(host, state);
            }
        }
        draft.note("DownNodes names hosts that are no nodes", unknown);
    }

    /** Takes a line of {@code gres.conf}. */
    void addDevices(Map<String, Setting> line) {
        first(line, "cores", "cpus")
                .ifPresent(cores -> Target.top(draft).about("gres.conf").unmodelled(cores));
        first(line, "file")
                .filter(any -> Gres.isShareOfGpu(
                        Gres.OTHER + first(line, "name").map(Setting::word).orElse("")))
                .ifPresent(
                        any -> draft.note("shares of GPUs are spread evenly over a node's, whichever gres.conf names"));
        Setting names = line.get("nodename");
        for (String host : names == null ? List.copyOf(nodes.keySet()) : hosts(names)) {
            nodes.computeIfPresent(
                    host,
                    (same, node) ->
                            new Node(node.usable, node.features, node.weight, node.devices.with(line), node.location));
        }
    }

    /** Counts threads, where they are a node's CPUs. */
    long cpusOf(Hostlist hosts) {
        long cpus = 0;
        for (String host : hosts) {
            Node node = nodes.get(host);
            cpus += node == null ? 0 : node.usable.cores() * node.usable.threads();
        }
        return cpus;
    }

    /** Returns whether a line describes the host. Without any, the machine is given elsewhere and may have it. */
    boolean isKnown(String host) {
        return nodes.isEmpty() || nodes.containsKey(host);
    }

    /** Returns whether the node is only planned, and so no part of the machine. */
    boolean isFuture(String host) {
        return states.getOrDefault(host, "").startsWith("future");
    }

    List<String> present() {
        return nodes.keySet().stream().filter(host -> !isFuture(host)).toList();
    }

    /** Returns the name of a node, given that or its {@code NodeHostname}. */
    String nameOf(String host) {
        return nodes.containsKey(host) ? host : namesByHostname.getOrDefault(host, host);
    }

    void noteRoomForMore(Setting most) {
        if (!nodes.isEmpty() && requireNonNullElse(most.count(), 0L) > nodes.size()) {
            Target.top(draft).note(most, "leaves room for dynamic nodes, but the machine has only those listed");
        }
    }

    List<String> withGpus() {
        return present().stream()
                .filter(host -> requireNonNull(nodes.get(host)).devices.hasGpus())
                .toList();
    }

    List<String> withFeature(String feature) {
        return nodes.keySet().stream()
                .filter(host -> requireNonNull(nodes.get(host)).features.contains(feature))
                .toList();
    }

    private boolean isDown(String host) {
        return states.getOrDefault(host, "").matches("down|drain.*|fail.*");
    }

    void write() {
        draft.note(
                "nodes with State=FUTURE are no part of the machine",
                nodes.keySet().stream().filter(this::isFuture).toList());
        draft.note(
                "nodes that slurm.conf has down or drained run no job",
                nodes.keySet().stream().filter(this::isDown).toList());
        Map<List<Object>, List<String>> groups = new LinkedHashMap<>();
        for (String host : present()) {
            Node node = requireNonNull(nodes.get(host));
            groups.computeIfAbsent(
                            List.of(node.usable, node.features, node.weight, node.devices.toString(), isDown(host)),
                            key -> new ArrayList<>())
                    .add(host);
        }
        for (List<String> hosts : groups.values()) {
            Node node = requireNonNull(nodes.get(hosts.get(0)));
            String name = Hostlist.of(hosts).toString();
            Map<String, Object> keys = node.usable.keys();
            if (!node.features.isEmpty()) {
                keys.put("features", node.features);
            }
            if (node.weight != 1) {
                keys.put("weight", node.weight);
            }
            if (isDown(hosts.get(0))) {
                keys.put("up", false);
            }
            node.devices.addTo(keys);
            draft.put(List.of("nodes", name), keys, node.location);
        }
    }

    /** Reads a host list of no more than a machine can have. */
    static Hostlist hosts(Setting list) {
        Hostlist hosts = list.as(SlurmValues::hosts);
        if (hosts.size() > MOST_NODES) {
            throw list.error("has more than the limit of " + MOST_NODES + " nodes");
        }
        if (list.value().contains("=")) {
            throw list.error("must be a list of names, not " + InputException.quote(list.value()));
        }
        hosts.forEach(host -> list.as(text -> Hosts.id(host)));
        return hosts;
    }
}
