package dev.allot.match.place;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The subtrees that a policy ranks for one entry, numbered in pre-order from the scope, which is 0. The innermost are
 * those that the entry takes from directly. Immutable.
 */
final class PlaceTree {
    private final Topology topology;
    private int[] positions = new int[16];
    private int[] parents = new int[16];
    private int[] ends = new int[16];
    private int[] heights = new int[16];
    private int count;

    PlaceTree(Topology topology, int scope, IntPredicate innermost) {
        this.topology = topology;
        addBeneath(add(scope, -1), innermost);
        heights[0] = Math.max(1, heights[0]);
    }

    /** Returns the places down to the nodes; or, for an entry above those, to what it names or to its zones. */
    static PlaceTree of(Topology topology, Need need, int scope) {
        VertexNeed entry = need.asVertices();
        if (need.isCountedByNode()) {
            return new PlaceTree(topology, scope, topology::isNode);
        }
        return new PlaceTree(
                topology,
                scope,
                entry != null ? position -> topology.type(position) == entry.type : ((SlotNeed) need)::isZone);
    }

    private void addBeneath(int parent, IntPredicate innermost) {
        int top = positions[parent];
        for (int child = top + 1; child < topology.end(top); child = topology.end(child)) {
            if (!topology.hasNodeWithin(child)) {
                continue;
            }
            int place = add(child, parent);
            if (!innermost.test(child)) {
                addBeneath(place, innermost);
                count = heights[place] == 0 ? place : count;
            }
            heights[parent] = count > place ? Math.max(heights[parent], heights[place] + 1) : heights[parent];
        }
        ends[parent] = count;
    }

    private int add(int position, int parent) {
        if (count == positions.length) {
            positions = Arrays.copyOf(positions, 2 * count);
            parents = Arrays.copyOf(parents, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
            heights = Arrays.copyOf(heights, 2 * count);
        }
        positions[count] = position;
        parents[count] = parent;
        ends[count] = count + 1;
        heights[count] = 0;
        return count++;
    }

    int count() {
        return count;
    }

    int position(int place) {
        return positions[place];
    }

    /** Returns the parent, which is -1 for the scope. */
    int parent(int place) {
        return parents[place];
    }

    /** Returns the first place after the subtree. */
    int end(int place) {
        return ends[place];
    }

    int height(int place) {
        return heights[place];
    }

    boolean contains(int place, int position) {
        return topology.contains(positions[place], position);
    }

    boolean has(int position) {
        return positions[around(position)] == position;
    }

    /** Returns the lowest place at or above a position within the scope. */
    int around(int position) {
        int found = Arrays.binarySearch(positions, 0, count, position);
        int place = found >= 0 ? found : ~found - 1;
        while (!contains(place, position)) {
            place = parents[place];
        }
        return place;
    }
}
