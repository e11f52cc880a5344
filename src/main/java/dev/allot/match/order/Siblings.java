package dev.allot.match.order;

import dev.allot.calendar.Bits;
import dev.allot.graph.index.Topology;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The children of one position in the order in which {@code first} takes them: heaviest first, then newest vertex.
 *
 * <p>The idea: children have few distinct weights, so each weight keeps a bit set of its children. Reweighing moves a
 * bit, and the next child worth visiting is found 64 at a time. A cursor is a bucket and a child's number in one long.
 */
public final class Siblings {
    static final long UNTOUCHED = Long.MAX_VALUE;
    public static final long DONE = -1;

    /** Where this family's words begin in a {@link ClosedChildren}. */
    final int firstWord;

    final int words;
    private final int[] children;
    /** The number of the first child among the nodes, if all are nodes and count down from it; else -1. */
    private final int lastNode;

    private Bucket[] buckets;
    private int bucketCount = 1;
    private @Nullable Bucket spare;

    private static final class Bucket {
        private final long[] members;
        private long weight;
        private int count;

        /** No member lies in a word below this one. */
        private int firstUsedWord;

        Bucket(int words) {
            members = new long[words];
        }
    }

    /** Also writes each child's number into {@code numbers}, by position. */
    Siblings(Topology topology, int parent, int firstWord, int[] numbers) {
        this.firstWord = firstWord;
        int count = 0;
        for (int child = parent + 1; child < topology.end(parent); child = topology.end(child)) {
            count++;
        }
        int[] lastFirst = new int[count];
        long[] keys = new long[count];
        for (int child = parent + 1, i = count - 1; i >= 0; child = topology.end(child), i--) {
            lastFirst[i] = child;
            keys[i] = -topology.graph().uniqId(topology.vertex(child));
        }
        children = KeySort.byKeys(lastFirst, keys);
        words = (count + 63) / 64;
        Bucket all = new Bucket(words);
        all.weight = UNTOUCHED;
        all.count = count;
        for (int number = 0; number < count; number++) {
            numbers[children[number]] = number;
            all.members[number >>> 6] |= 1L << number;
        }
        buckets = new Bucket[] {all, all};
        int last = topology.nodes().before(topology.end(parent)) - 1;
        boolean countsDown = true;
        for (int number = 0; countsDown && number < count; number++) {
            countsDown =
                    topology.isNode(children[number]) && topology.nodes().before(children[number]) == last - number;
        }
        lastNode = countsDown ? last : -1;
    }

    public int child(long cursor) {
        return children[(int) cursor];
    }

    /** Returns the first child at or after a cursor, 0 for the very first, that is not closed; or {@link #DONE}. */
    public long next(long cursor, long @Nullable [] closed) {
        return next(cursor, closed, null);
    }

    /** Does the same, but may pass over nodes whose bits are not set. */
    long nextAmong(long cursor, long[] nodes) {
        return next(cursor, null, lastNode < 0 ? null : nodes);
    }

    private long next(long cursor, long @Nullable [] closed, long @Nullable [] nodes) {
        int number = (int) cursor;
        for (int index = (int) (cursor >>> 32); index < bucketCount; index++, number = 0) {
            Bucket bucket = buckets[index];
            number = Math.max(number, bucket.firstUsedWord * 64);
            long mask = -1L << number;
            for (int word = number >>> 6; word < words; word++, mask = -1L) {
                long open = bucket.members[word] & mask & (closed == null ? -1L : ~closed[firstWord + word]);
                open = open == 0 || nodes == null ? open : open & Bits.downFrom(nodes, lastNode - word * 64);
                if (open != 0) {
                    return (long) index << 32 | (word * 64 + Long.numberOfTrailingZeros(open));
                }
            }
        }
        return DONE;
    }

    void reweigh(int number, long from, long to) {
        int index = bucketOf(from);
        Bucket old = buckets[index];
        old.members[number >>> 6] &= ~(1L << number);
        if (--old.count == 0) {
            System.arraycopy(buckets, index + 1, buckets, index, --bucketCount - index);
            spare = old;
        }
        while (old.count > 0 && old.members[old.firstUsedWord] == 0) {
            old.firstUsedWord++;
        }
        index = bucketOf(to);
        Bucket target = index < bucketCount && buckets[index].weight == to ? buckets[index] : insert(index, to);
        target.members[number >>> 6] |= 1L << number;
        target.firstUsedWord = target.count++ == 0 ? number >>> 6 : Math.min(target.firstUsedWord, number >>> 6);
    }

    private Bucket insert(int index, long weight) {
        Bucket bucket = spare == null ? new Bucket(words) : spare;
        spare = null;
        bucket.weight = weight;
        if (bucketCount == buckets.length) {
            buckets = Arrays.copyOf(buckets, bucketCount * 2);
        }
        System.arraycopy(buckets, index, buckets, index + 1, bucketCount++ - index);
        buckets[index] = bucket;
        return bucket;
    }

    /** Returns the first bucket that is no heavier than {@code weight}. */
    private int bucketOf(long weight) {
        int low = 0;
        int high = bucketCount;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (buckets[middle].weight > weight) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
