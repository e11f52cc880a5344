package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What holds for all the vertices of each type, from which a request is planned before any vertex is visited. */
public final class TypeFacts {
    private static final Facts ABSENT = new Facts();

    private final Facts[] byType;
    private final int[] unrankedNodes;
    private int firstUnusedRank;

    /** The facts of one type. */
    public static final class Facts {
        private final BitSet beneath = new BitSet();
        private final BitSet shadowed = new BitSet();
        private final List<String> units = new ArrayList<>(1);
        private int vertices;
        private int insideNodes;
        private int spared;
        private int pools;
        private long smallest = Long.MAX_VALUE;
        private long largest;
        private boolean twinned;
        private boolean nested;

        public boolean isPresent() {
            return vertices > 0;
        }

        public boolean isAlwaysInsideNodes() {
            return vertices > 0 && insideNodes == vertices;
        }

        public boolean isSometimesInsideNodes() {
            return insideNodes > 0;
        }

        public boolean isAlwaysSpared() {
            return vertices > 0 && spared == vertices;
        }

        public boolean isSometimesSpared() {
            return spared > 0;
        }

        public boolean isAlwaysPool() {
            return vertices > 0 && pools == vertices;
        }

        public boolean isSometimesPool() {
            return pools > 0;
        }

        /** Returns whether any vertex of the type is worth as much as any other. */
        public boolean isEven() {
            return vertices == 0 || (smallest == largest && units.size() == 1);
        }

        public long largestSize() {
            return largest;
        }

        public boolean isAlwaysLeaf() {
            return beneath.isEmpty();
        }

        /** Returns whether two positions of the type can share resources: one lies in the other, or is its twin. */
        public boolean overlaps() {
            return twinned || nested;
        }

        /** Returns the units in use, the empty one included. */
        public List<String> units() {
            return List.copyOf(units);
        }

        /** Adds the types that occur beneath this one. */
        public void addTypesBeneath(BitSet to) {
            to.or(beneath);
        }

        public boolean mayShadow(int type) {
            return shadowed.get(type);
        }

        /** Adds the types that an exclusive hold on this one can hold. */
        public void addShadowedTypes(BitSet to) {
            to.or(shadowed);
        }
    }

    TypeFacts(Topology topology) {
        ResourceGraph graph = topology.graph();
        byType = new Facts[graph.typeCount()];
        for (int type = 0; type < byType.length; type++) {
            byType[type] = new Facts();
        }
        int[] unranked = new int[0];
        int unrankedCount = 0;
        for (int position = Topology.ROOT; position < topology.count(); position++) {
            if (topology.isNode(position)) {
                int rank = graph.rank(topology.vertex(position));
                firstUnusedRank = Math.max(firstUnusedRank, rank + 1);
                if (rank < 0) {
                    unranked =
                            unrankedCount < unranked.length ? unranked : Arrays.copyOf(unranked, 2 * unrankedCount + 1);
                    unranked[unrankedCount++] = position;
                }
            }
            Facts facts = byType[topology.type(position)];
            long size = topology.size(position);
            facts.vertices++;
            facts.insideNodes += topology.isWithinNode(topology.parent(position)) ? 1 : 0;
            facts.spared += topology.isSpared(position) ? 1 : 0;
            facts.pools += topology.isPool(position) ? 1 : 0;
            facts.smallest = Math.min(facts.smallest, size);
            facts.largest = Math.max(facts.largest, size);
            facts.twinned |= topology.nextTwin(position) != position;
            String unit = graph.unit(topology.vertex(position));
            if (!facts.units.contains(unit)) {
                facts.units.add(unit);
            }
            if (topology.row(position) >= 0) {
                noteBeneath(topology, position, facts);
            }
        }
        unrankedNodes = Arrays.copyOf(unranked, unrankedCount);
    }

    int firstUnusedRank() {
        return firstUnusedRank;
    }

    int[] unrankedNodes() {
        return unrankedNodes;
    }

    private void noteBeneath(Topology topology, int position, Facts facts) {
        for (int type = 0; type < byType.length; type++) {
            if (topology.totals().beneath(position, type) > 0) {
                facts.beneath.set(type);
                facts.nested |= type == topology.type(position);
            }
            if (topology.totals().shadowedBy(position, type) > 0) {
                facts.shadowed.set(type);
            }
        }
    }

    /** Returns the facts of a type; -1 stands for a type that the graph lacks. */
    public Facts of(int type) {
        return type < 0 ? ABSENT : byType[type];
    }
}
