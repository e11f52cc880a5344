package dev.allot.sim;

import dev.allot.graph.ResourceGraph;
import dev.allot.sim.trace.StatusChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Tells the changes of status that change something. The others are no events, since even a pass can move a start. */
final class StatusChanges {
    private StatusChanges() {}

    /**
     * Takes changes in order of time.
     *
     * @throws InputException if the graph lacks a vertex
     */
    static List<StatusChange> withEffect(List<StatusChange> all, ResourceGraph graph) {
        List<StatusChange> changes =
                all.stream().filter(change -> change.cap() == null).toList();
        List<StatusChange> kept = new ArrayList<>();
        BitSet flipped = new BitSet();
        BitSet flippedThisSecond = new BitSet();
        int keptBefore = 0;
        for (int i = 0; i < changes.size(); i++) {
            StatusChange change = changes.get(i);
            int[] vertices = Arrays.stream(change.verticesIn(graph))
                    .distinct()
                    .filter(vertex -> (graph.isUp(vertex) != flipped.get(vertex)) != change.up())
                    .toArray();
            for (int vertex : vertices) {
                flipped.flip(vertex);
                flippedThisSecond.flip(vertex);
            }
            if (vertices.length > 0) {
                kept.add(change);
            }
            if (i + 1 == changes.size() || changes.get(i + 1).time() > change.time()) {
                if (flippedThisSecond.isEmpty()) {
                    kept.subList(keptBefore, kept.size()).clear();
                }
                flippedThisSecond.clear();
                keptBefore = kept.size();
            }
        }
        return kept;
    }
}
