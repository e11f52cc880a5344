package dev.allot.match.order;

import java.util.Arrays;

/** Some of a {@link Steering}'s weights, by position. Of several for one position, the first counts. */
public final class Weights {
    public static final Weights NONE = new Weights();

    private long[] pairs = {};
    private int size;

    public void add(int position, long weight) {
        if (2 * size == pairs.length) {
            pairs = Arrays.copyOf(pairs, 4 * size + 8);
        }
        pairs[2 * size] = position;
        pairs[2 * size++ + 1] = weight;
    }

    public int size() {
        return size;
    }

    public int position(int index) {
        return (int) pairs[2 * index];
    }

    public long weight(int index) {
        return pairs[2 * index + 1];
    }
}
