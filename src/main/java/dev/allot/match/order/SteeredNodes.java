package dev.allot.match.order;

import dev.allot.calendar.Bits;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.match.state.MachineState;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses nodes in steering order, where counts say which serve.
 *
 * <p>The idea: the search fills every node that it meets, and keeps few. This only names them. The invariant: they are the ones
 * that the search would keep, in its order.
 */
final class SteeredNodes {
    private final MachineState machine;
    private final Topology topology;
    private final NodeIndex nodes;
    private final Steering steering;
    private final long[] candidates;
    private final IntPredicate serves;
    private final int wanted;
    private int[] found;
    private int count;

    private SteeredNodes(MachineState machine, Steering steering, long[] candidates, IntPredicate serves, int wanted) {
        this.machine = machine;
        this.steering = steering;
        this.candidates = candidates;
        this.serves = serves;
        this.wanted = wanted;
        topology = machine.topology;
        nodes = topology.nodes();
        found = new int[wanted];
    }

    /** Returns the numbers of so many nodes, or null if too few serve. Only the candidates, given as bits, are asked. */
    static int @Nullable [] choose(
            MachineState machine, Steering steering, long[] candidates, IntPredicate serves, int wanted) {
        SteeredNodes walk = new SteeredNodes(machine, steering, candidates, serves, wanted);
        walk.discover(Topology.TOP);
        return walk.count < wanted ? null : walk.best();
    }

    /** Each subtree looks for the whole count, so more may be found. */
    private void discover(int parent) {
        int enough = count + wanted;
        if (steering.hasPlainChildren(parent)) {
            for (int child = topology.end(parent) - 1; child > parent && count < enough; child--) {
                visit(child);
            }
            return;
        }
        Siblings family = steering.childrenOf(parent);
        for (long cursor = 0; count < enough; cursor++) {
            cursor = family.nextAmong(cursor, candidates);
            if (cursor == Siblings.DONE) {
                return;
            }
            visit(family.child(cursor));
        }
    }

    private void visit(int position) {
        int first = nodes.before(position);
        if (!topology.isNode(position)) {
            int end = nodes.before(topology.end(position));
            if (Bits.next(candidates, first, end) < end) {
                discover(position);
            }
        } else if (Bits.get(candidates, first) && serves.test(first)) {
            found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
            found[count++] = first;
        }
    }

    private int[] best() {
        if (count == 1) {
            return found;
        }
        long[] scores = new long[count];
        for (int i = 0; i < count; i++) {
            scores[i] = machine.score(nodes.position(found[i]));
        }
        return Arrays.copyOf(KeySort.byKeys(Arrays.copyOf(found, count), scores), wanted);
    }
}
