package dev.allot.queue.choice;

import static java.util.Objects.requireNonNullElse;

import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers nodes a leaf switch at a time: the tightest that is enough, or else the largest, and then those near it. */
final class SwitchChoice {
    private final Inventory machine;

    /** By node: where the nodes of its leaf end. */
    private final int[] leafEnds;

    /** What is offered beneath one switch. */
    private static final class Branch {
        private final @Nullable Branch parent;
        private final int depth;
        private final List<Offer> offers = new ArrayList<>();
        private int nodes;
        private long tasks;
        private long distance;

        Branch(@Nullable Branch parent) {
            this.parent = parent;
            depth = parent == null ? 0 : parent.depth + 1;
        }

        void add(int moreNodes, long moreTasks) {
            for (Branch at = this; at != null; at = at.parent) {
                at.nodes += moreNodes;
                at.tasks += moreTasks;
            }
        }

        Branch above() {
            return requireNonNullElse(parent, this);
        }
    }

    SwitchChoice(Inventory machine) {
        this.machine = machine;
        leafEnds = new int[machine.count()];
        for (int node = leafEnds.length - 1; node >= 0; node--) {
            boolean likeNext = node + 1 < leafEnds.length && machine.parent(node) == machine.parent(node + 1);
            leafEnds[node] = likeNext ? leafEnds[node + 1] : node + 1;
        }
    }

    void gather(List<Offer> offers, Gathering gathering) {
        List<Branch> leaves = leavesOf(offers);
        while (!leaves.isEmpty() && !gathering.isOver()) {
            Branch best = leaves.get(0);
            for (Branch leaf : leaves) {
                int better = leaf.distance > best.distance ? -1 : compare(leaf, best, gathering);
                best = better > 0 || (better == 0 && leaf.distance < best.distance) ? leaf : best;
            }
            leaves.remove(best);
            best.offers.forEach(gathering::take);
            best.add(-best.nodes, -best.tasks);
            for (Branch leaf : leaves) {
                leaf.distance += hops(leaf, best);
            }
        }
    }

    private List<Branch> leavesOf(List<Offer> offers) {
        Map<Integer, Branch> branches = new HashMap<>();
        List<Branch> leaves = new ArrayList<>();
        for (Offer offer : offers) {
            for (int first = offer.first(); first < offer.end(); first = leafEnds[first]) {
                Offer part = new Offer(first, Math.min(offer.end(), leafEnds[first]), offer.tasks());
                Branch leaf = branch(machine.parent(first), branches);
                if (leaf.offers.isEmpty()) {
                    leaves.add(leaf);
                }
                leaf.offers.add(part);
                leaf.add(part.nodes(), part.total());
            }
        }
        return leaves;
    }

    private Branch branch(int position, Map<Integer, Branch> branches) {
        Branch branch = branches.get(position);
        if (branch == null) {
            branch = new Branch(
                    position > Topology.ROOT ? branch(machine.topology().parent(position), branches) : null);
            branches.put(position, branch);
        }
        return branch;
    }

    /** Positive if the first is better. Where neither is enough, the switches above them decide. */
    private static int compare(Branch one, Branch other, Gathering gathering) {
        boolean oneFits = gathering.isMetBy(one.nodes, one.tasks);
        boolean otherFits = gathering.isMetBy(other.nodes, other.tasks);
        if (oneFits || otherFits) {
            return oneFits && otherFits ? Integer.compare(other.nodes, one.nodes) : oneFits ? 1 : -1;
        }
        return one.above().equals(other.above()) || one.depth + other.depth == 0
                ? Integer.compare(one.nodes, other.nodes)
                : compare(one.above(), other.above(), gathering);
    }

    private static int hops(Branch one, Branch other) {
        if (one.equals(other) || one.depth + other.depth == 0) {
            return 0;
        }
        return 1 + (one.depth > other.depth ? hops(one.above(), other) : hops(one, other.above()));
    }
}
