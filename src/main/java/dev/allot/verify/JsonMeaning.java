package dev.allot.verify;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Compares two lines of JSON by what they mean. Key order and the spelling of numbers never count; in R, neither does
 * the grouping of {@code R_lite}, of the node list or of an idset. A part of R that cannot be read as such is compared
 * as plain JSON, so nothing goes unchecked.
 */
final class JsonMeaning {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final List<String> differences = new ArrayList<>();

    private JsonMeaning() {}

    /** Returns one line for each difference, or null unless both lines are JSON objects or arrays. */
    static @Nullable List<String> differences(String gotLine, String expectedLine) {
        JsonNode got;
        JsonNode expected;
        try {
            got = JSON.readTree(gotLine);
            expected = JSON.readTree(expectedLine);
        } catch (JacksonException notJson) {
            return null;
        }
        if (!got.isContainer() || !expected.isContainer()) {
            return null;
        }
        JsonMeaning meaning = new JsonMeaning();
        meaning.compare(got.isArray() ? "R_lite" : "", got, expected);
        return meaning.differences;
    }

    private void compare(String path, JsonNode got, JsonNode expected) {
        if (got.equals(expected) || comparedAsR(path, got, expected)) {
            return;
        }
        if (got.isObject() && expected.isObject()) {
            Set<String> keys = new LinkedHashSet<>(expected.propertyNames());
            keys.addAll(got.propertyNames());
            for (String key : keys) {
                compare(path.isEmpty() ? key : path + "." + key, got.path(key), expected.path(key));
            }
        } else if (got.isArray() && expected.isArray()) {
            if (got.size() != expected.size()) {
                differences.add(path + " has length " + got.size() + ", expected " + expected.size());
            }
            for (int i = 0; i < Math.min(got.size(), expected.size()); i++) {
                compare(path + "[" + i + "]", got.path(i), expected.path(i));
            }
        } else if (!got.isNumber()
                || !expected.isNumber()
                || got.decimalValue().compareTo(expected.decimalValue()) != 0) {
            differ(path, got.toString(), expected.toString());
        }
    }

    /** Returns false if the place is no part of R with a meaning of its own, or either side is malformed. */
    private boolean comparedAsR(String path, JsonNode got, JsonNode expected) {
        try {
            if (path.equals("R_lite") || path.equals("execution.R_lite")) {
                differences.addAll(Holdings.of(got).differencesFrom(Holdings.of(expected)));
            } else if (path.equals("execution.nodelist")) {
                differ(path, hosts(got), hosts(expected));
            } else if (path.startsWith("execution.properties.") || path.contains("].children.")) {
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

    /** Returns one spelling for all lists of the same hosts in the same order. */
    private static String hosts(JsonNode nodelist) {
        List<String> hosts = new ArrayList<>();
        for (JsonNode item : items(nodelist)) {
            Hostlist list = Hostlist.parse(text(item));
            Holdings.checkCount(hosts.size() + list.size());
            list.forEach(hosts::add);
        }
        return Hostlist.of(hosts).toString();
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

    private static String text(JsonNode node) {
        if (!node.isString()) {
            throw new InputException("not a string");
        }
        return node.stringValue();
    }
}
