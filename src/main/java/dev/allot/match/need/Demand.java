package dev.allot.match.need;

import dev.allot.calendar.Calendar;
import dev.allot.graph.index.SubtreeTotals;
import dev.allot.match.rules.Amounts;
import java.util.Arrays;

/** The least amount of each type that part of a request takes, in the vertices' own units. Immutable. */
public final class Demand {
    static final Demand NONE = new Demand(new int[0], new long[0]);

    public final int[] types;
    public final long[] amounts;

    private Demand(int[] types, long[] amounts) {
        this.types = types;
        this.amounts = amounts;
    }

    public long of(int type) {
        int index = indexOf(type);
        return index < 0 ? 0 : amounts[index];
    }

    public Demand plus(int type, long amount) {
        int index = indexOf(type);
        int length = index < 0 ? types.length + 1 : types.length;
        Demand sum = new Demand(Arrays.copyOf(types, length), Arrays.copyOf(amounts, length));
        int at = index < 0 ? length - 1 : index;
        sum.types[at] = type;
        sum.amounts[at] = Amounts.plus(sum.amounts[at], amount);
        return sum;
    }

    public Demand plus(Demand other, long times) {
        Demand sum = this;
        for (int i = 0; i < other.types.length; i++) {
            sum = sum.plus(other.types[i], Amounts.times(other.amounts[i], times));
        }
        return sum;
    }

    /** Returns false only if counts prove that this is not free beneath a position at present. */
    public boolean isFreeNow(Calendar calendar, int position) {
        for (int i = 0; i < types.length; i++) {
            if (calendar.freeNow(position, types[i]) < amounts[i]) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether this much exists beneath a position. */
    public boolean exists(SubtreeTotals totals, int position) {
        for (int i = 0; i < types.length; i++) {
            if (totals.beneath(position, types[i]) < amounts[i]) {
                return false;
            }
        }
        return true;
    }

    /** Returns what is taken whichever of the two is chosen. */
    Demand commonWith(Demand other) {
        Demand common = NONE;
        for (int i = 0; i < types.length; i++) {
            common = common.plus(types[i], Math.min(amounts[i], other.of(types[i])));
        }
        return common;
    }

    private int indexOf(int type) {
        for (int i = 0; i < types.length; i++) {
            if (types[i] == type) {
                return i;
            }
        }
        return -1;
    }
}
