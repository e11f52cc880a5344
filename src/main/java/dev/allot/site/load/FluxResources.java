package dev.allot.site.load;

import dev.allot.io.Document;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.site.Exclusion;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Translates the {@code resource} table of a Flux instance: its nodes, and those of them that run no job. */
final class FluxResources {
    /** The keys that are modelled, or only say how the machine is checked at startup. */
    static final List<String> UNDERSTOOD = List.of(
            "config",
            "exclude",
            "path",
            "scheduling",
            "norestrict",
            "noverify",
            "verify",
            "rediscover",
            "journal-max",
            "history");

    private static final int MOST_NODES = 1_000_000;
    private static final int MOST_PARTS = 100_000;

    private final SiteDraft draft;

    /** In the order of their first mention, which gives their ranks unless the bootstrap table does. */
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    /** Each entry that names a host adds to it. */
    private record Node(IdSet cores, IdSet gpus, Set<String> properties) {
        Node with(Node more) {
            Set<String> both = new TreeSet<>(properties);
            both.addAll(more.properties);
            return new Node(union(cores, more.cores), union(gpus, more.gpus), both);
        }

        private static IdSet union(IdSet some, IdSet others) {
            return IdSet.of(LongStream.concat(some.stream(), others.stream()).toArray());
        }
    }

    FluxResources(SiteDraft draft) {
        this.draft = draft;
    }

    void read(Document table, @Nullable Document bootstrap) {
        Document config = table.get("config");
        if (config != null) {
            config.items().forEach(this::add);
            write(config);
        }
        for (String key : config == null ? List.of("path", "scheduling") : List.of("scheduling")) {
            Document file = table.get(key);
            if (file != null) {
                draft.note("resource." + key + " is not read; to replay on " + file.asString() + ", give it with -L");
            }
        }
        Document exclude = table.get("exclude");
        if (exclude != null) {
            draft.put(List.of("exclude"), byName(exclude, hostsByRank(bootstrap)), exclude.location());
        }
    }

    private void add(Document entry) {
        entry.allowOnly(List.of("hosts", "cores", "gpus", "properties"));
        Document properties = entry.get("properties");
        Node part = new Node(
                ids(entry.get("cores")),
                ids(entry.get("gpus")),
                new TreeSet<>(
                        properties == null
                                ? List.of()
                                : properties.items().stream()
                                        .map(Document::asString)
                                        .toList()));
        for (String host : hosts(entry.require("hosts"))) {
            nodes.merge(host, part, Node::with);
        }
    }

    private static IdSet ids(@Nullable Document list) {
        IdSet ids = list == null ? IdSet.EMPTY : list.as(IdSet::parse);
        if (list != null && ids.size() > MOST_PARTS) {
            throw list.mismatch("at most " + MOST_PARTS + " ids");
        }
        return ids;
    }

    private static Hostlist hosts(Document list) {
        Hostlist hosts = list.as(Hostlist::parseAsSpelt);
        if (hosts.size() == 0 || hosts.size() > MOST_NODES) {
            throw list.mismatch("from 1 to " + MOST_NODES + " hosts");
        }
        return hosts;
    }

    private void write(Document config) {
        Map<Map<String, Object>, List<String>> groups = new LinkedHashMap<>();
        nodes.forEach((host, node) -> {
            if (node.cores.isEmpty()) {
                throw config.error("resource.config gives " + host + " no cores");
            }
            Map<String, Object> keys = new LinkedHashMap<>(Map.of("cores", node.cores.size()));
            if (!node.gpus.isEmpty()) {
                keys.put("gpus", node.gpus.size());
            }
            if (!node.properties.isEmpty()) {
                keys.put("features", List.copyOf(node.properties));
            }
            groups.computeIfAbsent(keys, same -> new ArrayList<>()).add(host);
        });
        groups.forEach(
                (keys, hosts) -> draft.put(List.of("nodes", Hostlist.of(hosts).toString()), keys, config.location()));
    }

    private Hostlist hostsByRank(@Nullable Document bootstrap) {
        Document brokers = bootstrap == null ? null : bootstrap.get("hosts");
        return brokers == null
                ? Hostlist.of(List.copyOf(nodes.keySet()))
                : Hostlist.concat(brokers.items().stream()
                        .map(broker -> hosts(broker.require("host")))
                        .toList());
    }

    /** A site's own machine is ranked by name, so ranks are kept only where a graph must give their meaning. */
    private static String byName(Document exclude, Hostlist byRank) {
        Exclusion excluded = exclude.as(text -> Exclusion.parse(text, Hostlist::parseAsSpelt));
        if (excluded.ranks().isEmpty()) {
            return excluded.hosts().toString();
        }
        if (byRank.size() == 0) {
            return excluded.ranks().toString();
        }
        if (excluded.ranks().floor(Long.MAX_VALUE) >= byRank.size()) {
            throw exclude.mismatch("ranks below " + byRank.size() + ", the number of hosts");
        }
        return Hostlist.of(excluded.ranks().stream().mapToObj(byRank::get).toList())
                .toString();
    }

    /** Returns the nodes of a property: those to which this table gives it, as a graph need not, and a graph's own. */
    Constraint having(String property) {
        String name = property.replaceFirst("^\\^", "");
        List<String> hosts = nodes.entrySet().stream()
                .filter(node -> node.getValue().properties.contains(name))
                .map(Map.Entry::getKey)
                .toList();
        if (hosts.isEmpty()) {
            return Constraint.properties(List.of(property));
        }
        Constraint either =
                Constraint.anyOf(List.of(Constraint.properties(List.of(name)), Constraint.hosts(Hostlist.of(hosts))));
        return name.equals(property) ? either : Constraint.not(either);
    }
}
