package dev.allot.calendar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two numbers for each job id, of which the first is never 0. Ids are nearly consecutive, so they are kept in pages:
 * a million jobs take 16 MB, where a map of objects would take a hundred.
 */
public final class JobRecords {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    /** The last element of a page counts its records. */
    private static final int IN_USE = 2 * PAGE_SIZE;

    private final Map<Long, long[]> pages = new HashMap<>();

    public void put(long id, long first, long second) {
        long[] page = pages.get(id >> PAGE_BITS);
        if (page == null) {
            page = new long[IN_USE + 1];
            pages.put(id >> PAGE_BITS, page);
        }
        page[IN_USE] += page[offset(id)] == 0 ? 1 : 0;
        page[offset(id)] = first;
        page[offset(id) + 1] = second;
    }

    public void remove(long id) {
        long[] page = pages.get(id >> PAGE_BITS);
        if (page != null && page[offset(id)] != 0) {
            page[offset(id)] = 0;
            if (--page[IN_USE] == 0) {
                pages.remove(id >> PAGE_BITS);
            }
        }
    }

    /** Returns the job's first number, or 0 if it has no record. */
    public long first(long id) {
        return read(id, 0);
    }

    public long second(long id) {
        return read(id, 1);
    }

    /** Returns the ids that have records, in order. */
    public List<Long> ids() {
        List<Long> ids = new ArrayList<>();
        for (Map.Entry<Long, long[]> page : pages.entrySet()) {
            for (int i = 0; i < PAGE_SIZE; i++) {
                if (page.getValue()[2 * i] != 0) {
                    ids.add((page.getKey() << PAGE_BITS) + i);
                }
            }
        }
        ids.sort(null);
        return ids;
    }

    private long read(long id, int which) {
        long[] page = pages.get(id >> PAGE_BITS);
        return page == null ? 0 : page[offset(id) + which];
    }

    private static int offset(long id) {
        return 2 * (int) (id & (PAGE_SIZE - 1));
    }
}
