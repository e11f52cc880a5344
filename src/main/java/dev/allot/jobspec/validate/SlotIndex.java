package dev.allot.jobspec.validate;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The slots of a jobspec and the types inside each. Entries are numbered in pre-order, so a slot is a range. */
final class SlotIndex {
    private record Span(int from, int to) {}

    private final Map<String, Span> slots = new LinkedHashMap<>();
    private final Map<String, NavigableSet<Integer>> entriesByType = new HashMap<>();
    private int entries;

    /** Records the next entry, and returns the number of the first one beneath it. */
    int addEntry(String type) {
        entriesByType.computeIfAbsent(type, unused -> new TreeSet<>()).add(entries);
        return ++entries;
    }

    /** Records a slot that holds the entries from {@code from} to the latest. */
    void addSlot(String label, int from) {
        slots.putIfAbsent(label, new Span(from, entries));
    }

    Set<String> labels() {
        return slots.keySet();
    }

    /** Returns whether there is a slot with this label and it holds no entry of this type. */
    boolean lacks(String label, String type) {
        Span slot = slots.get(label);
        NavigableSet<Integer> ofType = entriesByType.get(type);
        return slot != null
                && (ofType == null || ofType.subSet(slot.from, slot.to).isEmpty());
    }
}
