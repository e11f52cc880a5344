package dev.allot.verify;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares two lines of JSON by what they mean. Key order and the spelling of numbers never count; in R, neither does
 * the grouping of {@code R_lite}, of the node list or of an idset. A part of R that cannot be read as such is compared
 * as plain JSON, so nothing goes unchecked. JGF and canonical R are judged as plain JSON too, and then described by
 * place.
 */
final class JsonMeaning {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final List<String> differences = new ArrayList<>();
    private final Supplier<RankHosts> machineHosts;

    private JsonMeaning(Supplier<RankHosts> machineHosts) {
        this.machineHosts = machineHosts;
    }

    /** Returns the object or array that a line holds, or null. */
    static @Nullable JsonNode parse(String line) {
        try {
            JsonNode tree = JSON.readTree(line);
            return tree.isContainer() ? tree : null;
        } catch (JacksonException notJson) {
            return null;
        }
    }

    /**
     * Returns one line for each difference, or null unless both lines are JSON objects or arrays.
     *
     * @param machineHosts asked only about an {@code R_lite} that differs and has no node list beside it
     */
    static @Nullable List<String> differences(String gotLine, String expectedLine, Supplier<RankHosts> machineHosts) {
        JsonNode got = parse(gotLine);
        JsonNode expected = parse(expectedLine);
        if (got == null || expected == null) {
            return null;
        }
        JsonMeaning meaning = new JsonMeaning(machineHosts);
        meaning.compare(got.isArray() ? "R_lite" : "", got, expected, machineHosts);
        return meaning.differences;
    }

    private void compare(String path, JsonNode got, JsonNode expected, Supplier<RankHosts> hosts) {
        if (got.equals(expected) || comparedAsR(path, got, expected, hosts)) {
            return;
        }
        if (got.isObject() && expected.isObject()) {
            compareObjects(path, got, expected, hosts);
        } else if (got.isArray() && expected.isArray()) {
            if (got.size() != expected.size()) {
                differences.add(path + " has length " + got.size() + ", expected " + expected.size());
            }
            for (int i = 0; i < Math.min(got.size(), expected.size()); i++) {
                compare(path + "[" + i + "]", got.path(i), expected.path(i), hosts);
            }
        } else if (!got.isNumber()
                || !expected.isNumber()
                || got.decimalValue().compareTo(expected.decimalValue()) != 0) {
            differ(path, got.toString(), expected.toString());
        }
    }

    private void compareObjects(String path, JsonNode got, JsonNode expected, Supplier<RankHosts> hosts) {
        int first = differences.size();
        Supplier<RankHosts> named = got.has("nodelist") ? RankHosts.once(() -> RankHosts.of(expected, got)) : hosts;
        Set<String> keys = new LinkedHashSet<>(expected.propertyNames());
        keys.addAll(got.propertyNames());
        for (String key : keys) {
            compare(path.isEmpty() ? key : path + "." + key, got.path(key), expected.path(key), named);
        }
        List<String> byIndex = differences.subList(first, differences.size());
        if (byIndex.isEmpty()) {
            return;
        }
        if (got.has("nodes") && expected.has("nodes")) {
            List<String> byPlace = describeGraphs(got, expected);
            if (!byPlace.isEmpty()) {
                byIndex.clear();
                byIndex.addAll(byPlace);
            }
        } else if (got.has("format") && got.has("resources")) {
            byIndex.addAll(0, HeldNames.ofCanonical(got).differencesFrom(HeldNames.ofCanonical(expected)));
        } else if (got.has("type")
                && got.path("hosts").isString()
                && got.path("hosts").equals(expected.path("hosts"))) {
            byIndex.replaceAll(line -> line.contains(" (on ") ? line : line + " (on " + text(got.path("hosts")) + ")");
        }
    }

    /** Pairs the vertices by path, since one more or fewer shifts every index after it. */
    private List<String> describeGraphs(JsonNode gotGraph, JsonNode expectedGraph) {
        Map<String, JsonNode> got = verticesByPath(gotGraph);
        Map<String, JsonNode> expected = verticesByPath(expectedGraph);
        JsonMeaning meaning = new JsonMeaning(machineHosts);
        meaning.differences.addAll(
                HeldNames.ofPaths(got.keySet()).differencesFrom(HeldNames.ofPaths(expected.keySet())));
        got.forEach((path, vertex) -> meaning.compare(path, vertex, expected.getOrDefault(path, vertex), machineHosts));
        if (meaning.differences.isEmpty()) {
            meaning.differences.addAll(HeldNames.orderDifference(got.keySet(), expected.keySet()));
        }
        return meaning.differences;
    }

    private static Map<String, JsonNode> verticesByPath(JsonNode graph) {
        Map<String, JsonNode> vertices = new LinkedHashMap<>();
        for (JsonNode vertex : graph.path("nodes")) {
            JsonNode paths = vertex.at("/metadata/paths");
            JsonNode path = paths.has("containment") || paths.isEmpty()
                    ? paths.path("containment")
                    : paths.iterator().next();
            if (path.isString()) {
                vertices.put(path.stringValue(), vertex.path("metadata"));
            }
        }
        return vertices;
    }

    /** Returns false if the place is no part of R with a meaning of its own, or either side is malformed. */
    private boolean comparedAsR(String path, JsonNode got, JsonNode expected, Supplier<RankHosts> hosts) {
        try {
            if (path.equals("R_lite") || path.endsWith("execution.R_lite")) {
                differences.addAll(Holdings.of(got).differencesFrom(Holdings.of(expected), hosts));
            } else if (path.endsWith("execution.nodelist")) {
                differ(
                        path,
                        Hostlist.of(hostsOf(got)).toString(),
                        Hostlist.of(hostsOf(expected)).toString());
            } else if (path.contains("execution.properties.") || path.contains("].children.")) {
                differ(path, ids(got).toString(), ids(expected).toString());
            } else {
                return false;
            }
            return true;
        } catch (InputException malformed) {
            return false;
        }
    }

    private void differ(String path, String got, String expected) {
        if (!got.equals(expected)) {
            differences.add(path.replaceFirst("^execution\\.", "") + " " + Excerpts.contrast(got, expected));
        }
    }

    static List<String> hostsOf(JsonNode nodelist) {
        List<String> hosts = new ArrayList<>();
        for (JsonNode item : items(nodelist)) {
            Hostlist list = Hostlist.parseAsSpelt(text(item));
            Holdings.checkCount(hosts.size() + list.size());
            list.forEach(hosts::add);
        }
        return hosts;
    }

    static IdSet ids(JsonNode node) {
        return IdSet.parse(text(node));
    }

    static Iterable<JsonNode> items(JsonNode node) {
        if (!node.isArray()) {
            throw new InputException("not a list");
        }
        return node;
    }

    static String text(JsonNode node) {
        if (!node.isString()) {
            throw new InputException("not a string");
        }
        return node.stringValue();
    }
}
