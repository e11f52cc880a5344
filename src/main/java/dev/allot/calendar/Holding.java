package dev.allot.calendar;

import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * What one job holds: the vertices it named, as items in pre-order. An exclusive item stands for its whole subtree,
 * but for spared types and the parts that were down when it was granted. Immutable.
 *
 * <p>An item may be a run of sibling leaves of one type, held whole, so that a job's cores on a socket are booked at
 * once. Whatever looks for single leaves reads {@link #byVertex}.
 */
public final class Holding {
    private static final int[] NONE = {};

    private final Topology topology;
    private final int size;
    private final int[] positions;
    private final Use[] uses;
    private final long[] amounts;
    private final boolean[] covered;
    private final int[] leftOut;

    private Holding(Topology topology, int size, int[] positions, Use[] uses, long[] amounts, int[] leftOut) {
        this.topology = topology;
        this.size = size;
        this.positions = positions;
        this.uses = uses;
        this.amounts = amounts;
        this.leftOut = leftOut;
        covered = new boolean[size];
        int cover = -1;
        for (int item = 0; item < size; item++) {
            int position = positions[item];
            if (cover < 0 || !topology.contains(cover, position)) {
                cover = uses[item].isWhole() ? position : -1;
            } else {
                covered[item] = !topology.isSpared(position) || shadows(position);
            }
        }
    }

    public Topology topology() {
        return topology;
    }

    /** Returns the number of items. */
    public int size() {
        return size;
    }

    public int position(int item) {
        return positions[item];
    }

    public Use use(int item) {
        return uses[item];
    }

    /** Returns the amount held of the item's vertex, in that vertex's unit. */
    public long amount(int item) {
        return amounts[item];
    }

    /** Returns how many vertices the item stands for: 1 unless it is a run. */
    public int length(int item) {
        return amounts[item] > 1 && !topology.isPool(positions[item]) ? (int) amounts[item] : 1;
    }

    /** Returns the same holding without runs. */
    public Holding byVertex() {
        int vertices = 0;
        for (int item = 0; item < size; item++) {
            vertices += length(item);
        }
        if (vertices == size) {
            return this;
        }
        int[] singlePositions = new int[vertices];
        Use[] singleUses = new Use[vertices];
        long[] singleAmounts = new long[vertices];
        for (int item = 0, single = 0; item < size; item++) {
            int length = length(item);
            for (int i = 0; i < length; i++, single++) {
                singlePositions[single] = positions[item] + i;
                singleUses[single] = uses[item];
                singleAmounts[single] = length > 1 ? 1 : amounts[item];
            }
        }
        return new Holding(topology, vertices, singlePositions, singleUses, singleAmounts, leftOut);
    }

    /** Returns whether an exclusive item above already holds this one. */
    public boolean isCovered(int item) {
        return covered[item];
    }

    /** Returns the item at a position, or a negative number. */
    public int indexOf(int position) {
        return Arrays.binarySearch(positions, 0, size, position);
    }

    /** Returns whether an item lies at or beneath a position. */
    public boolean hasItemWithin(int position) {
        return anyWithin(positions, size, position);
    }

    /** Returns whether an exclusive item above the position holds it. */
    public boolean shadows(int position) {
        for (int at = position; !isLeftOut(at) && at > Topology.ROOT && !topology.isSparedRoot(at); ) {
            at = topology.parent(at);
            int item = indexOf(at);
            if (item >= 0 && uses[item].isWhole()) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the position is the top of a part left out of an exclusive item. */
    public boolean isLeftOut(int position) {
        return leftOut.length > 0 && Arrays.binarySearch(leftOut, position) >= 0;
    }

    /** Returns whether a part at or beneath the position was left out. */
    public boolean hasLeftOutWithin(int position) {
        return leftOut.length > 0 && anyWithin(leftOut, leftOut.length, position);
    }

    /** Returns the amount of a type that is held, what is shadowed included. Of feeds, it is what the outermost give, in grains. */
    public long amountOf(int type) {
        Feeds feeds = topology.feedsOf(type);
        if (feeds != null) {
            return IntStream.range(0, size)
                    .filter(item -> feeds.isOutermost(positions[item]))
                    .mapToLong(item -> amounts[item] * feeds.grainsOf(positions[item]))
                    .sum();
        }
        long sum = 0;
        BitSet counted = new BitSet();
        for (int item = 0; item < size; item++) {
            int position = positions[item];
            if (covered[item] || uses[item] == Use.SHARED) {
                continue;
            }
            sum += topology.type(position) == type ? amounts[item] : 0;
            if (uses[item].isWhole() && topology.isTree() && !hasLeftOutWithin(position)) {
                sum += topology.totals().shadowedBy(position, type);
            } else if (uses[item].isWhole()) {
                sum += shadowedAmount(position, type, counted);
            }
        }
        return sum;
    }

    private long shadowedAmount(int parent, int type, BitSet counted) {
        long sum = 0;
        for (int child = parent + 1; child < topology.end(parent); child = topology.end(child)) {
            if (!topology.isSparedRoot(child) && !isLeftOut(child) && !counted.get(topology.vertex(child))) {
                counted.set(topology.vertex(child));
                sum += (topology.type(child) == type ? topology.size(child) : 0) + shadowedAmount(child, type, counted);
            }
        }
        return sum;
    }

    /** Adds every position at which something is held, by any route. */
    public void addFootprintTo(BitSet held) {
        for (int item = 0; item < size; item++) {
            int top = positions[item];
            int end = uses[item].isWhole() ? topology.end(top) : top + 1;
            for (int position = top; position < end && !covered[item]; position++) {
                if (topology.shadows(top, position)) {
                    held.set(position);
                    topology.forEachMirror(position, false, held::set);
                }
            }
        }
    }

    /** Returns whether something is held at any of these positions. */
    public boolean holdsAnyOf(BitSet wanted) {
        for (int item = 0; item < size; item++) {
            int top = positions[item];
            int end = uses[item].isWhole() ? topology.end(top) : top + 1;
            for (int at = wanted.nextSetBit(top); at >= 0 && at < end; at = wanted.nextSetBit(at + 1)) {
                if (topology.shadows(top, at)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns the tops of the parts that were left out. The array must not be changed. */
    public int[] leftOut() {
        return leftOut;
    }

    private boolean anyWithin(int[] sorted, int length, int position) {
        int found = Arrays.binarySearch(sorted, 0, length, position);
        return found >= 0 || (~found < length && sorted[~found] < topology.end(position));
    }

    /** Collects items in any order. Several uses of one position become the strongest, and amounts add up. */
    public static final class Builder {
        private final Topology topology;
        private long[] keys = new long[4];
        private Use[] uses = new Use[4];
        private long[] amounts = new long[4];
        private int[] leftOut = NONE;
        private int leftOutCount;
        private int size;

        public Builder(Topology topology) {
            this.topology = topology;
        }

        public void add(int position, Use use, long amount) {
            if (size == keys.length) {
                keys = Arrays.copyOf(keys, size * 4);
                uses = Arrays.copyOf(uses, size * 4);
                amounts = Arrays.copyOf(amounts, size * 4);
            }
            keys[size] = (long) position << 32 | size;
            uses[size] = use;
            amounts[size++] = amount;
        }

        /** Adds leaves of one type that are no pools, given as bits that count from a position. */
        public void addLeaves(int base, long bits, Use use) {
            for (long rest = bits; rest != 0; ) {
                int bit = Long.numberOfTrailingZeros(rest);
                int length = Long.numberOfTrailingZeros(~(rest >>> bit));
                while (topology.parent(base + bit + length - 1) != topology.parent(base + bit)) {
                    length--;
                }
                add(base + bit, use, length);
                rest &= ~Bits.range(0, bit, bit + length);
            }
        }

        /** Adds what another holding has, so many positions further on. */
        public void addMoved(Holding other, int distance) {
            for (int item = 0; item < other.size; item++) {
                add(other.positions[item] + distance, other.uses[item], other.amounts[item]);
            }
            for (int position : other.leftOut) {
                leaveOut(position + distance);
            }
        }

        /** Notes a subtree that an exclusive item above it does not hold. */
        public void leaveOut(int position) {
            if (leftOutCount == leftOut.length) {
                leftOut = Arrays.copyOf(leftOut, leftOutCount * 2 + 2);
            }
            leftOut[leftOutCount++] = position;
        }

        public Holding build() {
            Arrays.sort(keys, 0, size);
            int[] sortedPositions = new int[size];
            Use[] sortedUses = new Use[size];
            long[] sortedAmounts = new long[size];
            int last = -1;
            for (int i = 0; i < size; i++) {
                int position = (int) (keys[i] >>> 32);
                int from = (int) keys[i];
                if (last < 0 || sortedPositions[last] != position) {
                    sortedPositions[++last] = position;
                    sortedUses[last] = uses[from];
                    sortedAmounts[last] = amounts[from];
                } else if (sortedUses[last] == Use.AMOUNT && uses[from] == Use.AMOUNT) {
                    sortedAmounts[last] += amounts[from];
                } else if (uses[from].compareTo(sortedUses[last]) > 0) {
                    sortedUses[last] = uses[from];
                    sortedAmounts[last] = amounts[from];
                }
            }
            int[] sortedLeftOut = leftOutCount == 0 ? NONE : Arrays.copyOf(leftOut, leftOutCount);
            Arrays.sort(sortedLeftOut);
            return new Holding(topology, last + 1, sortedPositions, sortedUses, sortedAmounts, sortedLeftOut);
        }
    }
}
