package dev.allot.graph.io;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.io.common.JsonStream;
import dev.allot.graph.io.common.Problems;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the {@code execution} object of an R (RFC 20). What is missing is a fault only when it is asked for. */
final class Rv1Parser {
    /** The most ranks in one R. */
    static final int MAX_RANKS = 2_000_000;

    /** The keys that bear on a graph, at any level of an R. */
    static final List<String> KEYS =
            List.of("execution", "scheduling", "graph", "R_lite", "nodelist", "properties", "children", "core", "gpu");

    private record Entry(IdSet ranks, @Nullable Map<String, IdSet> children, Location location) {}

    private final Problems problems;
    private final Location location;
    private @Nullable List<Entry> entries;
    private @Nullable List<Hostlist> nodelist;
    private Map<String, IdSet> properties = Map.of();

    /** Reads the value at the cursor. */
    Rv1Parser(JsonStream json, Problems problems) {
        this.problems = problems;
        location = json.location();
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            switch (key) {
                case "R_lite" -> entries = entries(json);
                case "nodelist" -> nodelist = hostlists(json);
                case "properties" -> properties = idSets(json);
                default -> problems.skip(json, key, KEYS);
            }
        }
    }

    private List<Entry> entries(JsonStream json) {
        List<Entry> entries = new ArrayList<>();
        long total = 0;
        json.beginArray();
        while (json.nextItem()) {
            Entry entry = entry(json);
            total += Math.min(entry.ranks().size(), Integer.MAX_VALUE);
            if (total > MAX_RANKS || entry.ranks().floor(Long.MAX_VALUE) > Integer.MAX_VALUE) {
                throw new InputException(
                        entry.location(), "an R may list at most " + MAX_RANKS + " ranks, each below 2^31");
            }
            entries.add(entry);
        }
        return entries;
    }

    private Entry entry(JsonStream json) {
        Location start = json.location();
        IdSet ranks = null;
        Map<String, IdSet> children = null;
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            switch (key) {
                case "rank" -> ranks = json.string(IdSet::parse);
                case "children" -> children = idSets(json);
                default -> problems.skip(json, key, KEYS);
            }
        }
        return new Entry(required(ranks, "rank", start), children, start);
    }

    private static List<Hostlist> hostlists(JsonStream json) {
        List<Hostlist> lists = new ArrayList<>();
        json.beginArray();
        while (json.nextItem()) {
            lists.add(json.string(Hostlist::parseAsSpelt));
        }
        return lists;
    }

    private static Map<String, IdSet> idSets(JsonStream json) {
        Map<String, IdSet> sets = new LinkedHashMap<>();
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (sets.put(key, json.string(IdSet::parse)) != null) {
                throw json.repeated(key);
            }
        }
        return Collections.unmodifiableMap(sets);
    }

    /** Returns every rank that R_lite lists. */
    IdSet rankSet() {
        return IdSet.of(required(entries, "R_lite", location).stream()
                .flatMapToLong(entry -> entry.ranks().stream())
                .toArray());
    }

    /** Returns the whole R. The nodelist names the ranks in ascending order, whatever their order in R_lite. */
    Rv1 toRv1() {
        List<Entry> listed = required(entries, "R_lite", location);
        Map<Integer, String> hosts = new TreeMap<>();
        for (Entry entry : listed) {
            for (long rank : entry.ranks().stream().toArray()) {
                if (hosts.put((int) rank, "") != null) {
                    throw new InputException(entry.location(), "duplicate rank " + rank + " in R_lite");
                }
            }
        }
        Iterator<Map.Entry<Integer, String>> unnamed = hosts.entrySet().iterator();
        Iterator<String> names =
                Hostlist.concat(required(nodelist, "nodelist", location)).iterator();
        while (names.hasNext() && unnamed.hasNext()) {
            unnamed.next().setValue(names.next());
        }
        if (names.hasNext()) {
            problems.warn(location, "the nodelist has more hosts than R_lite has ranks, from " + names.next() + " on");
        }
        properties.forEach((name, ranks) -> ranks.stream()
                .filter(rank -> rank > Integer.MAX_VALUE || !hosts.containsKey((int) rank))
                .findFirst()
                .ifPresent(rank -> problems.warn(
                        location, "the property " + quote(name) + " names rank " + rank + ", which R_lite lacks")));
        if (unnamed.hasNext()) {
            throw new InputException(
                    location,
                    "the nodelist has no host for rank " + unnamed.next().getKey());
        }
        List<Rv1.Rank> ranks = new ArrayList<>();
        for (Entry entry : listed) {
            Map<String, IdSet> children = required(entry.children(), "children", entry.location());
            for (long rank : entry.ranks().stream().toArray()) {
                ranks.add(new Rv1.Rank((int) rank, hosts.getOrDefault((int) rank, ""), children));
            }
        }
        return new Rv1(ranks, properties);
    }

    private static <T> T required(@Nullable T value, String key, Location where) {
        if (value == null) {
            throw new InputException(where, "missing key " + quote(key));
        }
        return value;
    }
}
