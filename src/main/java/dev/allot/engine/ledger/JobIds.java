package dev.allot.engine.ledger;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The job ids that have been used, by grants and refusals alike, and the one that comes next. */
final class JobIds {
    /** The first id of each run, and one more than its last. */
    private final TreeMap<Long, Long> runs = new TreeMap<>();

    private long next = 1;

    long next() {
        return next;
    }

    /** Counting goes on from here, over the ids that were used, and from 1 again when the numbers run out. */
    void countFrom(long id) {
        next = unusedFrom(id);
        next = next == Long.MAX_VALUE ? unusedFrom(1) : next;
    }

    boolean isUsed(long id) {
        return unusedFrom(id) != id;
    }

    private long unusedFrom(long id) {
        Map.Entry<Long, Long> run = runs.floorEntry(id);
        return run == null ? id : Math.max(id, run.getValue());
    }

    void add(long id) {
        Map.Entry<Long, Long> before = runs.floorEntry(id);
        if (before == null || before.getValue() <= id) {
            Long after = runs.remove(id + 1);
            runs.put(before != null && before.getValue() == id ? before.getKey() : id, after == null ? id + 1 : after);
        }
    }

    void remove(long id) {
        Map.Entry<Long, Long> run = runs.floorEntry(id);
        if (run != null && id < run.getValue()) {
            runs.remove(run.getKey());
            addRun(run.getKey(), id);
            addRun(id + 1, run.getValue());
        }
    }

    /** The half-open run must touch no other. */
    void addRun(long first, long end) {
        if (first < end) {
            runs.put(first, end);
        }
    }

    SortedMap<Long, Long> runs() {
        return Collections.unmodifiableSortedMap(runs);
    }
}
