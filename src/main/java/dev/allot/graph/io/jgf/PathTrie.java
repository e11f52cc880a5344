package dev.allot.graph.io.jgf;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Numbers distinct paths, each stored as the number of its prefix and the symbol of its last segment.
 *
 * <p>Neighbours in a file are usually siblings, so the last prefix is remembered and most paths cost one look-up.
 */
final class PathTrie {
    /** The prefix of a root's path. */
    static final int TOP = -1;

    private final Symbols symbols;
    private final KeyNumbers nodes = new KeyNumbers();
    private char[] lastPrefix = new char[0];
    private int lastPrefixNode = TOP;

    PathTrie(Symbols symbols) {
        this.symbols = symbols;
    }

    /** Returns the number of a path, which starts with a slash. */
    int add(char[] buffer, int from, int to) {
        int lastSlash = to - 1;
        while (buffer[lastSlash] != '/') {
            lastSlash--;
        }
        if (!Arrays.equals(buffer, from, lastSlash, lastPrefix, 0, lastPrefix.length)) {
            lastPrefix = Arrays.copyOfRange(buffer, from, lastSlash);
            lastPrefixNode = TOP;
            int start = from + 1;
            for (int end = start; end <= lastSlash; end++) {
                if (buffer[end] == '/') {
                    lastPrefixNode = child(lastPrefixNode, buffer, start, end);
                    start = end + 1;
                }
            }
        }
        return child(lastPrefixNode, buffer, lastSlash + 1, to);
    }

    private int child(int prefix, char[] buffer, int from, int to) {
        return nodes.add((long) prefix << 32 | symbols.of(buffer, from, to));
    }

    int prefix(int path) {
        return (int) (nodes.key(path) >> 32);
    }

    String lastSegment(int path) {
        return symbols.text((int) nodes.key(path));
    }

    String text(int path) {
        Deque<String> segments = new ArrayDeque<>();
        for (int node = path; node != TOP; node = prefix(node)) {
            segments.push(lastSegment(node));
        }
        return "/" + String.join("/", segments);
    }
}
