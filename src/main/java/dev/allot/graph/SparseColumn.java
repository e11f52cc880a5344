package dev.allot.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value for the few vertices that have one, in pages that exist only where needed.
 *
 * <p>Copies share pages. A column writes only to pages it made itself, and is never written after being copied.
 */
final class SparseColumn<T> {
    private static final int PAGE_BITS = 10;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private Object[][] pages;
    private boolean[] owned;

    SparseColumn() {
        this(new Object[0][]);
    }

    private SparseColumn(Object[][] pages) {
        this.pages = pages;
        this.owned = new boolean[pages.length];
    }

    SparseColumn<T> copy() {
        return new SparseColumn<>(pages.clone());
    }

    @SuppressWarnings("unchecked") // Only set() stores values.
    @Nullable
    T get(int index) {
        int number = index >>> PAGE_BITS;
        Object[] page = number < pages.length ? pages[number] : null;
        return page == null ? null : (T) page[index & (PAGE_SIZE - 1)];
    }

    void set(int index, @Nullable T value) {
        if (value == null && get(index) == null) {
            return;
        }
        int number = index >>> PAGE_BITS;
        if (number >= pages.length) {
            pages = Arrays.copyOf(pages, number * 2 + 1);
            owned = Arrays.copyOf(owned, pages.length);
        }
        Object[] page = pages[number];
        if (page == null || !owned[number]) {
            page = page == null ? new Object[PAGE_SIZE] : page.clone();
            pages[number] = page;
            owned[number] = true;
        }
        page[index & (PAGE_SIZE - 1)] = value;
    }
}
