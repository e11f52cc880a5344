package dev.allot.graph.io.jgf;

import java.util.Arrays;

/** An endless array of ints that are 0 until set. It grows by pages, so growing copies nothing and zeros cost nothing. */
final class IntColumn {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int[] ZEROS = new int[PAGE_SIZE];

    private int[][] pages = {ZEROS};

    int get(int index) {
        int number = index >>> PAGE_BITS;
        return number < pages.length ? pages[number][index & (PAGE_SIZE - 1)] : 0;
    }

    void set(int index, int value) {
        int number = index >>> PAGE_BITS;
        int[] page = number < pages.length ? pages[number] : ZEROS;
        if (page != ZEROS) {
            page[index & (PAGE_SIZE - 1)] = value;
        } else if (value != 0) {
            addPage(number)[index & (PAGE_SIZE - 1)] = value;
        }
    }

    private int[] addPage(int number) {
        int length = pages.length;
        if (number >= length) {
            pages = Arrays.copyOf(pages, number * 2 + 2);
            Arrays.fill(pages, length, pages.length, ZEROS);
        }
        pages[number] = new int[PAGE_SIZE];
        return pages[number];
    }
}
