package dev.allot.calendar;

import org.jspecify.annotations.Nullable;

/** Some nodes for a half-open interval: a closure, or a gap between closures. */
public final class NodeSpan {
    public final long start;
    public final long end;

    // The bits of the nodes, from some word on. A gap loses those that are closed.
    public final int firstWord;
    public final long[] words;

    /** All the words laid over one another. Spans whose folds have no bit in common have no node in common. */
    long fold;

    NodeSpan(long start, long end, int firstWord, long[] words) {
        this.start = start;
        this.end = end;
        this.firstWord = firstWord;
        this.words = words;
        refold();
    }

    private void refold() {
        fold = 0;
        for (long word : words) {
            fold |= word;
        }
    }

    /** Removes those of another's nodes that it has, and returns them with its interval; null if there are none. */
    @Nullable
    NodeSpan take(NodeSpan other) {
        int first = Math.max(firstWord, other.firstWord);
        int last = Math.min(firstWord + words.length, other.firstWord + other.words.length) - 1;
        while (first <= last && common(other, first) == 0) {
            first++;
        }
        if (first > last) {
            return null;
        }
        while (common(other, last) == 0) {
            last--;
        }
        long[] taken = new long[last + 1 - first];
        for (int word = first; word <= last; word++) {
            taken[word - first] = common(other, word);
            words[word - firstWord] ^= taken[word - first];
        }
        refold();
        return new NodeSpan(start, end, first, taken);
    }

    private long common(NodeSpan other, int word) {
        return words[word - firstWord] & other.words[word - other.firstWord];
    }

    /** Adds its nodes to some bits that begin at a word. */
    void addTo(long[] bits, int firstOfBits) {
        for (int i = 0; i < words.length; i++) {
            bits[firstWord - firstOfBits + i] |= words[i];
        }
    }
}
