package dev.allot.match.contention;

import dev.allot.match.rules.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All the mixes that some subtrees can give together. A mix is a count for each of a few entries.
 *
 * <p>The idea: one entry, that with the largest cap, is the value of a table indexed by the counts of the others, so a
 * subtree is added by a few passes over one array. Counts beyond their caps are of no use, and are cut.
 */
final class Frontier {
    private static final int NONE = Integer.MIN_VALUE;
    private static final long MAX_CAP = 1 << 29;

    private final int[] caps;
    private final int valued;
    private final int[] strides;

    /** The most of the valued entry that goes with at least so many of the others, or a negative number. */
    private final int[] most;

    /** Makes the frontier of no subtree at all. Its {@link #cells} must be few. */
    Frontier(long[] caps) {
        this.caps = Arrays.stream(caps).mapToInt(cap -> (int) cap).toArray();
        valued = largest(caps);
        strides = new int[caps.length];
        int cells = 1;
        for (int entry = caps.length - 1; entry >= 0; entry--) {
            strides[entry] = entry == valued ? 0 : cells;
            cells *= entry == valued ? 1 : this.caps[entry] + 1;
        }
        most = new int[cells];
        Arrays.fill(most, 1, cells, NONE);
    }

    private Frontier(Frontier like) {
        caps = like.caps;
        valued = like.valued;
        strides = like.strides;
        most = like.most.clone();
    }

    /** Returns the size of the table for these caps. */
    static long cells(long[] caps) {
        int valued = largest(caps);
        long cells = caps[valued] > MAX_CAP ? Amounts.UNLIMITED : 1;
        for (int entry = 0; entry < caps.length; entry++) {
            cells = entry == valued ? cells : Amounts.times(cells, Amounts.plus(caps[entry], 1));
        }
        return cells;
    }

    private static int largest(long[] caps) {
        int largest = 0;
        for (int entry = 1; entry < caps.length; entry++) {
            largest = caps[entry] > caps[largest] ? entry : largest;
        }
        return largest;
    }

    /** Returns the frontier with one more subtree, which gives any one of these mixes or less. */
    Frontier plus(List<long[]> mixes) {
        Frontier sum = new Frontier(this);
        for (long[] mix : mixes) {
            sum.add(this, mix, 0, 0, 0);
        }
        return sum;
    }

    private void add(Frontier before, long[] mix, int entry, int to, int from) {
        int gain = (int) Math.min(mix[valued], caps[valued]);
        int cap = caps[valued];
        if (entry == caps.length) {
            most[to] = Math.max(most[to], before.most[from] < 0 ? NONE : Math.min(cap, before.most[from] + gain));
        } else if (entry == valued) {
            add(before, mix, entry + 1, to, from);
        } else if (strides[entry] > 1) {
            for (int count = 0; count <= caps[entry]; count++) {
                int rest = (int) Math.max(0, count - mix[entry]);
                add(before, mix, entry + 1, to + count * strides[entry], from + rest * strides[entry]);
            }
        } else {
            addRow(before.most, to, from, caps[entry], (int) Math.min(mix[entry], caps[entry]), gain);
        }
    }

    private void addRow(int[] before, int to, int from, int length, int shift, int gain) {
        int cap = caps[valued];
        for (int count = 0; count <= length; count++) {
            int known = before[from + (count > shift ? count - shift : 0)];
            if (known < 0) {
                return;
            }
            int sum = known + gain < cap ? known + gain : cap;
            most[to + count] = sum > most[to + count] ? sum : most[to + count];
        }
    }

    /** Returns whether the subtrees give a mix, which is within the caps. */
    boolean gives(long[] mix) {
        int cell = 0;
        for (int entry = 0; entry < caps.length; entry++) {
            cell += (int) mix[entry] * strides[entry];
        }
        return most[cell] >= mix[valued];
    }

    /** Returns the mixes that no other exceeds. */
    List<long[]> largestMixes() {
        List<long[]> mixes = new ArrayList<>();
        for (int cell = 0; cell < most.length; cell++) {
            boolean largest = most[cell] >= 0;
            long[] mix = largest ? new long[caps.length] : null;
            for (int entry = 0; mix != null && largest && entry < caps.length; entry++) {
                mix[entry] = entry == valued ? most[cell] : cell / strides[entry] % (caps[entry] + 1);
                largest = entry == valued || mix[entry] == caps[entry] || most[cell + strides[entry]] < most[cell];
            }
            if (mix != null && largest) {
                mixes.add(mix);
            }
        }
        return mixes;
    }
}
