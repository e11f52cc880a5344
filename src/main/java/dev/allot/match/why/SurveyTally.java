package dev.allot.match.why;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the vertices of one survey by what keeps them from serving. */
final class SurveyTally {
    private final List<Heap> heaps = new ArrayList<>();
    private @Nullable Heap last;
    private int serving;

    private static final class Heap {
        private final Diagnosis.Cause cause;
        private final String shortOf;
        private long most = Long.MIN_VALUE;
        private int[] vertices = new int[64];
        private int count;

        Heap(Diagnosis.Cause cause, String shortOf) {
            this.cause = cause;
            this.shortOf = shortOf;
        }

        void makeRoom(int more) {
            if (count + more > vertices.length) {
                vertices = Arrays.copyOf(vertices, 2 * (count + more));
            }
        }

        boolean isFor(Diagnosis.Cause otherCause, String otherShortOf) {
            return cause == otherCause && shortOf.equals(otherShortOf);
        }
    }

    /** Counts a vertex, which serves if there is no finding. */
    void add(int vertex, @Nullable Finding finding) {
        if (finding == null) {
            serving++;
        } else {
            fails(vertex, finding.cause(), finding.shortOf(), finding.most());
        }
    }

    /** Does the same for a half-open range of nodes. */
    void addNodes(Inventory inventory, int first, int end, @Nullable Finding finding) {
        add(inventory.vertex(first), finding);
        Heap heap = last;
        if (finding == null || heap == null) {
            serving += end - first - 1;
            return;
        }
        heap.makeRoom(end - first);
        for (int number = first + 1; number < end; number++) {
            heap.vertices[heap.count++] = inventory.vertex(number);
        }
    }

    private void fails(int vertex, Diagnosis.Cause cause, String shortOf, long most) {
        Heap heap = last != null && last.isFor(cause, shortOf) ? last : heapFor(cause, shortOf);
        last = heap;
        heap.most = most > heap.most ? most : heap.most;
        heap.makeRoom(1);
        heap.vertices[heap.count++] = vertex;
    }

    private Heap heapFor(Diagnosis.Cause cause, String shortOf) {
        for (int i = 0; i < heaps.size(); i++) {
            if (heaps.get(i).isFor(cause, shortOf)) {
                return heaps.get(i);
            }
        }
        Heap heap = new Heap(cause, shortOf);
        heaps.add(heap);
        return heap;
    }

    Diagnosis.Survey survey(String type, Resource entry) {
        heaps.sort((a, b) -> Integer.compare(b.count, a.count));
        List<Diagnosis.Obstacle> largestFirst = new ArrayList<>();
        for (Heap heap : heaps) {
            largestFirst.add(new Diagnosis.Obstacle(
                    heap.cause, heap.shortOf, heap.most, Arrays.copyOf(heap.vertices, heap.count)));
        }
        return new Diagnosis.Survey(type, entry, serving, largestFirst);
    }
}
