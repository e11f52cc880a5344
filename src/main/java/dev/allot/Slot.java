package dev.allot;

import dev.allot.notation.IdSet;
import java.util.List;

/**
 * One instance of a jobspec's slot, and where it went. Immutable.
 *
 * @param tasks how many of the jobspec's tasks run on it
 * @param parts what its entries were given, those of nested slots included
 */
public record Slot(String label, long tasks, List<Part> parts) {
    /** Copies the list. */
    public Slot {
        parts = List.copyOf(parts);
    }

    /**
     * The vertices of one type that a slot was given in one place.
     *
     * @param place the name of the node that they are or lie in; else the path of their parent
     * @param rank that node's rank, or -1 outside nodes
     * @param amount the sum of what was taken of them, in {@code unit}; their number if they are no pools
     * @param unit empty if they have none
     */
    public record Part(String type, String place, int rank, IdSet ids, long amount, String unit) {}
}
