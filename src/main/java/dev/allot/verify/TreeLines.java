package dev.allot.verify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes by path how two answers in the format {@code simple} or {@code pretty_simple} differ. */
final class TreeLines {
    private static final Pattern VERTEX = Pattern.compile(" +(-+)(.+)\\[([0-9]+:(x|s|exclusive|shared))]");

    private TreeLines() {}

    /** Returns nothing if either has no tree, or if they differ elsewhere. */
    static List<String> differences(List<String> gotLines, List<String> expectedLines) {
        Map<String, String> got = amountsByPath(gotLines);
        Map<String, String> expected = amountsByPath(expectedLines);
        List<String> differences =
                new ArrayList<>(HeldNames.ofPaths(got.keySet()).differencesFrom(HeldNames.ofPaths(expected.keySet())));
        got.forEach((path, amount) -> {
            String wanted = expected.getOrDefault(path, amount);
            if (!amount.equals(wanted)) {
                differences.add(path + " " + Excerpts.contrast(amount, wanted));
            }
        });
        return differences.isEmpty() ? HeldNames.orderDifference(got.keySet(), expected.keySet()) : differences;
    }

    private static Map<String, String> amountsByPath(List<String> lines) {
        List<Matcher> vertices = new ArrayList<>(
                lines.stream().map(VERTEX::matcher).filter(Matcher::matches).toList());
        // The format simple, whose marks are single letters, prints a parent after its children.
        if (!vertices.isEmpty() && vertices.get(0).group(4).length() == 1) {
            Collections.reverse(vertices);
        }
        Map<String, String> amounts = new LinkedHashMap<>();
        NavigableMap<Integer, String> pathsByDepth = new TreeMap<>(Map.of(0, ""));
        for (Matcher vertex : vertices) {
            int depth = vertex.group(1).length();
            pathsByDepth.tailMap(depth).clear();
            String path = pathsByDepth.get(pathsByDepth.lastKey()) + "/" + vertex.group(2);
            pathsByDepth.put(depth, path);
            amounts.put(path, vertex.group(3));
        }
        return amounts;
    }
}
