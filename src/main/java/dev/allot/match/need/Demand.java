package dev.allot.match.need;

import dev.allot.calendar.Calendar;
import dev.allot.graph.index.SubtreeTotals;
import dev.allot.match.rules.Amounts;
import java.util.Arrays;

/** The least amount of each type that part of a request takes, in the vertices' own units. Immutable. */
public final class Demand {
    public static final Demand NONE = new Demand(new int[0], new long[0]);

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

    public boolean has(int type) {
        return indexOf(type) >= 0;
    }

    /** Returns how often this fits into a supply. A type that the supply does not have sets no limit. */
    public long timesWithin(Demand supply) {
        long times = Amounts.UNLIMITED;
        for (int i = 0; i < types.length; i++) {
            times = amounts[i] > 0 && supply.has(types[i]) ? Math.min(times, supply.of(types[i]) / amounts[i]) : times;
        }
        return times;
    }

    /** Returns what is left of this supply's types after a demand that fits so many times. */
    public Demand minus(Demand demand, long times) {
        long[] left = new long[types.length];
        for (int i = 0; i < left.length; i++) {
            left[i] = amounts[i] - times * demand.of(types[i]);
        }
        return new Demand(types, left);
    }

    /** Returns the larger of the two amounts of each type. */
    public Demand orMore(Demand other) {
        Demand larger = this;
        for (int i = 0; i < other.types.length; i++) {
            larger = larger.plus(other.types[i], Math.max(0, other.amounts[i] - of(other.types[i])));
        }
        return larger;
    }

    Demand withAmounts(long[] others) {
        return new Demand(types, others);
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
