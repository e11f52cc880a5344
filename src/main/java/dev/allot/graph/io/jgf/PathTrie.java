package dev.allot.graph.io.jgf;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;

/**
 * Numbers distinct paths, each stored as the number of its prefix and the symbol of its last segment.
 *
 * <p>Most paths come in one unbroken run of siblings, such as a node's cores, and a hash table of them all would miss
 * the cache on each. So the children of a prefix are hashed only if the file comes back to it. Until then they are
 * consecutive numbers, and a segment repeats within the run exactly when it was last used under the same prefix.
 */
final class PathTrie {
    /** The prefix of a root's path: the empty path. */
    static final int TOP = 0;

    private final Symbols symbols;
    private final IntColumn prefixes = new IntColumn();
    private final IntColumn segments = new IntColumn();
    private final IntColumn firstChild = new IntColumn();
    private final IntColumn lastUseOfSegment = new IntColumn();
    private final BitSet hashedPrefixes = new BitSet();
    private final KeyNumbers hashedKeys = new KeyNumbers();
    private final IntColumn hashedPaths = new IntColumn();
    private int count = 1;
    private char[] lastPrefixText = new char[0];
    private int lastPrefix = TOP;

    PathTrie(Symbols symbols) {
        this.symbols = symbols;
    }

    /** Returns the number of a path, which starts with a slash. */
    int add(char[] buffer, int from, int to) {
        int lastSlash = to - 1;
        while (buffer[lastSlash] != '/') {
            lastSlash--;
        }
        if (!Arrays.equals(buffer, from, lastSlash, lastPrefixText, 0, lastPrefixText.length)) {
            changePrefix(Arrays.copyOfRange(buffer, from, lastSlash));
        }
        return child(lastPrefix, symbols.of(buffer, lastSlash + 1, to));
    }

    private void changePrefix(char[] text) {
        lastPrefixText = text;
        lastPrefix = TOP;
        int start = 1;
        for (int end = start; end <= text.length; end++) {
            if (end == text.length || text[end] == '/') {
                lastPrefix = child(lastPrefix, symbols.of(text, start, end));
                start = end + 1;
            }
        }
    }

    private int child(int prefix, int segment) {
        boolean inFirstRun = firstChild.get(prefix) == 0 || prefix(count - 1) == prefix;
        if (!inFirstRun || hashedPrefixes.get(prefix)) {
            return hashedChild(prefix, segment);
        }
        int lastUse = lastUseOfSegment.get(segment);
        return lastUse != 0 && prefix(lastUse) == prefix ? lastUse : append(prefix, segment);
    }

    private int hashedChild(int prefix, int segment) {
        if (!hashedPrefixes.get(prefix)) {
            hashedPrefixes.set(prefix);
            for (int path = firstChild.get(prefix); path < count && prefix(path) == prefix; path++) {
                hashedPaths.set(hashedKeys.add((long) prefix << 32 | segments.get(path)), path);
            }
        }
        int number = hashedKeys.add((long) prefix << 32 | segment);
        if (hashedPaths.get(number) == 0) {
            hashedPaths.set(number, append(prefix, segment));
        }
        return hashedPaths.get(number);
    }

    private int append(int prefix, int segment) {
        prefixes.set(count, prefix);
        segments.set(count, segment);
        lastUseOfSegment.set(segment, count);
        if (firstChild.get(prefix) == 0) {
            firstChild.set(prefix, count);
        }
        return count++;
    }

    int prefix(int path) {
        return prefixes.get(path);
    }

    String lastSegment(int path) {
        return symbols.text(segments.get(path));
    }

    String text(int path) {
        Deque<String> parts = new ArrayDeque<>();
        for (int node = path; node != TOP; node = prefix(node)) {
            parts.push(lastSegment(node));
        }
        return "/" + String.join("/", parts);
    }
}
