package dev.allot.match.order;

import java.util.Arrays;

/** A stable sort of ints by long keys, without boxing. */
final class KeySort {
    private KeySort() {}

    /** Returns the values in ascending order of their keys; {@code values} itself if they already are. */
    static int[] byKeys(int[] values, long[] keys) {
        boolean ascending = true;
        for (int i = 1; ascending && i < keys.length; i++) {
            ascending = keys[i - 1] <= keys[i];
        }
        if (ascending) {
            return values;
        }
        long[] distinct = keys.clone();
        Arrays.sort(distinct);
        int distinctCount = 0;
        for (long key : distinct) {
            if (distinctCount == 0 || distinct[distinctCount - 1] != key) {
                distinct[distinctCount++] = key;
            }
        }
        int[] ranks = new int[keys.length];
        int[] starts = new int[distinctCount + 1];
        for (int i = 0; i < keys.length; i++) {
            ranks[i] = Arrays.binarySearch(distinct, 0, distinctCount, keys[i]);
            starts[ranks[i] + 1]++;
        }
        for (int rank = 0; rank < distinctCount; rank++) {
            starts[rank + 1] += starts[rank];
        }
        int[] sorted = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            sorted[starts[ranks[i]]++] = values[i];
        }
        return sorted;
    }
}
