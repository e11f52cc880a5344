package dev.allot.graph.io;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.common.Hosts;
import dev.allot.graph.io.common.JsonStream;
import dev.allot.graph.io.common.Problems;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The topology inside nodes that an R has under {@code scheduling.children} (RFC 49). */
final class TreePool {
    static final String WRITER = "TreePool";

    private static final List<String> UNITS = List.of("PiB", "TiB", "GiB", "MiB", "KiB");
    private static final int MOST_LEVELS = 16;

    private final List<Map.Entry<IdSet, Domain>> entries = new ArrayList<>();
    private final Location location;

    /** A node, or a place in one, with what is right there. */
    private static final class Domain {
        private final List<Map.Entry<String, Domain>> parts = new ArrayList<>();
        private final Map<String, IdSet> ids = new TreeMap<>();
        private final List<Vertex> pools = new ArrayList<>();

        Stream<Domain> all() {
            return Stream.concat(
                    Stream.of(this),
                    parts.stream().flatMap(part -> part.getValue().all()));
        }

        long timesPlaced(String type, long id) {
            return all().filter(each -> each.ids.getOrDefault(type, IdSet.EMPTY).contains(id))
                    .count();
        }
    }

    /** Reads the list that the stream stands at. */
    TreePool(JsonStream json) {
        location = json.location();
        json.beginArray();
        while (json.nextItem()) {
            IdSet ranks = null;
            Domain node = null;
            json.beginObject();
            for (String key = json.nextKey(); key != null; key = json.nextKey()) {
                switch (key) {
                    case "ranks" -> ranks = json.string(IdSet::parse);
                    case "topo" -> node = domain(json, 0);
                    default -> throw json.fault(Suggestions.unknown("key", key, List.of("ranks", "topo")));
                }
            }
            if (ranks == null || node == null) {
                throw json.fault("each entry of children needs ranks and topo");
            }
            entries.add(Map.entry(ranks, node));
        }
    }

    private static Domain domain(JsonStream json, int level) {
        if (level > MOST_LEVELS) {
            throw json.fault("topo has more than " + MOST_LEVELS + " levels");
        }
        Domain domain = new Domain();
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (key.equals("cores") || key.equals("gpus")) {
                domain.ids.put(key.substring(0, key.length() - 1), json.string(IdSet::parse));
            } else if (key.equals("memory")) {
                addPool("memory", json.decimal(), "GiB", domain, json);
            } else {
                json.beginArray();
                while (json.nextItem()) {
                    if (key.equals("storage")) {
                        addStorage(json, domain);
                    } else {
                        domain.parts.add(Map.entry(typeOf(key, json), domain(json, level + 1)));
                    }
                }
            }
        }
        return domain;
    }

    private static String typeOf(String key, JsonStream json) {
        if (key.isEmpty() || key.contains("/") || key.matches("core|gpu|slot") || Topology.isNodeType(key)) {
            throw json.fault(InputException.quote(key) + " cannot name a part of a node");
        }
        return key;
    }

    private static void addStorage(JsonStream json, Domain domain) {
        String path = null;
        BigDecimal capacity = null;
        String unit = "GiB";
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            switch (key) {
                case "path" -> path = json.string();
                case "capacity" -> capacity = json.decimal();
                case "unit" -> unit = json.string();
                default -> throw json.fault(Suggestions.unknown("key", key, List.of("path", "capacity", "unit")));
            }
        }
        if (path == null || capacity == null) {
            throw json.fault("each entry of storage needs path and capacity");
        }
        if (addPool("storage", capacity, unit, domain, json)) {
            domain.pools.add(domain.pools.remove(domain.pools.size() - 1).withProperty("path", path));
        }
    }

    /** A size is whole, so a fraction is given in the next unit. Returns false if there is nothing to add. */
    private static boolean addPool(String type, BigDecimal amount, String unit, Domain domain, JsonStream json) {
        double size = amount.doubleValue();
        if (size < 0 || size >= GraphBuilder.SIZE_LIMIT / 1024.0) {
            throw json.fault("the size of " + type + " is out of range");
        }
        int smaller = size == Math.rint(size) ? 0 : UNITS.indexOf(unit.replaceFirst("(?<!i)B$", "iB")) + 1;
        boolean splits = smaller > 0 && smaller < UNITS.size();
        boolean isBinary = unit.endsWith("iB");
        long whole = (long) (splits ? size * (isBinary ? 1024 : 1000) : size);
        String itsUnit = !splits
                ? unit
                : isBinary
                        ? UNITS.get(smaller)
                        : UNITS.get(smaller).replace("KiB", "kB").replace("i", "");
        return whole > 0 && domain.pools.add(Vertex.of(type, 0).withSize(whole, itsUnit));
    }

    /** {@code execution} says which ranks, cores and GPUs there are. This says where they are, and what is beside them. */
    ResourceGraph toGraph(Rv1 execution, Problems problems) {
        Map<Integer, Domain> nodes = byRank(execution);
        GraphBuilder builder = new GraphBuilder();
        builder.reserve(execution.vertexCount() + 1, execution.vertexCount());
        int cluster = Hosts.addCluster(builder);
        Domain unknown = new Domain();
        IdSet.Builder lacking = new IdSet.Builder();
        Map<List<Object>, Map<String, IdSet>> leftOver = new HashMap<>();
        for (Rv1.Rank rank : execution.ranks()) {
            Domain topo = nodes.getOrDefault(rank.rank(), unknown);
            Map<String, IdSet> rest =
                    leftOver.computeIfAbsent(List.of(topo, rank.children()), same -> notIn(topo, rank));
            int node = Hosts.addNode(builder, cluster, rank.host(), rank.rank());
            builder.setProperties(node, execution.propertiesOf(rank.rank()));
            fill(builder, node, topo, rank, new HashMap<>());
            rest.forEach((type, ids) -> Rv1.addParts(builder, node, type, ids.stream(), rank.rank()));
            if (rest.values().stream().anyMatch(ids -> !ids.isEmpty())) {
                lacking.add(rank.rank());
            }
        }
        if (!entries.isEmpty() && !lacking.build().isEmpty()) {
            problems.warn(
                    location,
                    "children does not place all that execution lists of rank " + lacking.build()
                            + "; the rest is right beneath its node");
        }
        return builder.build();
    }

    private Map<String, IdSet> notIn(Domain topo, Rv1.Rank rank) {
        Map<String, IdSet> rest = new TreeMap<>();
        rank.children().forEach((type, listed) -> {
            listed.stream()
                    .filter(id -> topo.timesPlaced(type, id) > 1)
                    .findFirst()
                    .ifPresent(id -> {
                        throw new InputException(
                                location, "the topo of rank " + rank.rank() + " has " + type + " " + id + " twice");
                    });
            rest.put(
                    type,
                    IdSet.of(listed.stream()
                            .filter(id -> topo.timesPlaced(type, id) == 0)
                            .toArray()));
        });
        return rest;
    }

    /** In a nested instance the ranks of {@code execution} count from 0, while these are still the parent's. */
    private Map<Integer, Domain> byRank(Rv1 execution) {
        int[] own = execution.ranks().stream().mapToInt(Rv1.Rank::rank).sorted().toArray();
        Map<Integer, Domain> nodes = new TreeMap<>();
        boolean isAsMany =
                entries.stream().mapToLong(entry -> entry.getKey().size()).sum() == own.length;
        for (Map.Entry<IdSet, Domain> entry : entries) {
            (isAsMany
                            ? entry.getKey().stream().mapToInt(rank -> (int) rank)
                            : Arrays.stream(own).filter(entry.getKey()::contains))
                    .forEach(rank -> {
                        if (nodes.put(rank, entry.getValue()) != null) {
                            throw new InputException(location, "children has rank " + rank + " twice");
                        }
                    });
        }
        if (!isAsMany || own.length == 0 || own[own.length - 1] != own.length - 1) {
            return nodes;
        }
        Map<Integer, Domain> renumbered = new HashMap<>();
        nodes.values().forEach(node -> renumbered.put(renumbered.size(), node));
        return renumbered;
    }

    /** A job's R has the whole node's topology, so a part is left out if it has cores or GPUs and the R has none of them. */
    private static void fill(
            GraphBuilder builder, int vertex, Domain domain, Rv1.Rank rank, Map<String, Integer> counts) {
        domain.ids.forEach((type, ids) -> Rv1.addParts(
                builder,
                vertex,
                type,
                rank.children().getOrDefault(type, IdSet.EMPTY).stream().filter(ids::contains),
                rank.rank()));
        for (Map.Entry<String, Domain> part : domain.parts) {
            int id = counts.merge(part.getKey(), 1, Integer::sum) - 1;
            List<Map.Entry<String, IdSet>> inside = part.getValue()
                    .all()
                    .flatMap(each -> each.ids.entrySet().stream())
                    .toList();
            if (inside.isEmpty()
                    || inside.stream()
                            .anyMatch(ids -> rank.children().getOrDefault(ids.getKey(), IdSet.EMPTY).stream()
                                    .anyMatch(ids.getValue()::contains))) {
                fill(
                        builder,
                        builder.addChild(vertex, Vertex.of(part.getKey(), id).withRank(rank.rank())),
                        part.getValue(),
                        rank,
                        counts);
            }
        }
        for (Vertex pool : domain.pools) {
            int added = builder.addChild(
                    vertex,
                    Vertex.of(pool.type(), counts.merge(pool.type(), 1, Integer::sum) - 1)
                            .withSize(pool.size(), pool.unit())
                            .withRank(rank.rank()));
            builder.setProperties(added, pool.properties());
        }
    }
}
