package dev.allot.match.order;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import dev.allot.match.state.Budget;
import dev.allot.match.state.MachineState;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that can give a {@link NodeShare} from now on, without a search.
 *
 * <p>The idea: a node that has nothing to give at this moment is closed until something in it is freed, so on a busy
 * machine few are left to look at. One bit stands for a node, in the policy's order.
 */
public final class OpenNodes extends Memo {
    private final Calendar calendar;
    private final Runs runs;
    private final NodeOrder order;
    private final long[] open;

    /** Every word below this is empty. */
    private int firstWord;

    private int openCount;

    /** Where a count last ended well. Nodes that are open but reserved would else be passed again and again. */
    private int luckyWord;

    OpenNodes(MachineState machine, NodeOrder order) {
        super(machine.calendar.nodeChanges(), false);

        this.order = order;
        calendar = machine.calendar;
        runs = calendar.runs();
        open = Bits.none(runs.count());
        forget();
    }

    /**
     * Returns whether the nodes give the least count of an entry with this memo's share, until {@code end}.
     *
     * @param givers if not null, gets the numbers of the best nodes that do
     */
    public boolean suffice(Need need, NodeFilter filter, long end, Budget budget, int @Nullable [] givers) {
        while (firstWord < open.length && open[firstWord] == 0) {
            firstWord++;
        }
        long missing = need.leastShares();
        int found = 0;
        long nodesNeeded = need.share().isOnePerNode() ? missing : 1;
        int from = givers == null ? Math.max(firstWord, luckyWord) : firstWord;
        for (int i = from; i < from + open.length - firstWord; i++) {
            int word = i < open.length ? i : i - open.length + firstWord;
            long rest = order.isGraphOrder ? open[word] & filter.word(word) : open[word];
            for (; rest != 0; rest &= rest - 1) {
                if (openCount < nodesNeeded) {
                    return false;
                }
                int rank = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
                int number = order.numbers[rank];
                if (!order.isGraphOrder && !filter.allowsNumber(number)) {
                    continue;
                }
                budget.countVisit();
                long count = count(need.share(), number, rank, end);
                if (count > 0 && givers != null) {
                    givers[found++] = number;
                }
                missing -= count;
                if (missing <= 0) {
                    luckyWord = word;
                    return true;
                }
            }
        }
        return false;
    }

    int count() {
        return openCount;
    }

    /** Returns the open nodes that a filter allows, if ranks are in graph order. The array must not be changed. */
    long[] bits(NodeFilter filter) {
        long[] allowed = filter.allowsAll() ? open : open.clone();
        for (int word = 0; !filter.allowsAll() && word < allowed.length; word++) {
            allowed[word] &= filter.word(word);
        }
        return allowed;
    }

    /** Returns whether an open node gives the share until {@code end}. */
    boolean gives(NodeShare share, int number, long end, Budget budget) {
        budget.countVisit();
        return count(share, number, order.ranks[number], end) > 0;
    }

    private long count(NodeShare share, int number, int rank, long end) {
        long now = calendar.now();
        NodeGauge gauge = share.gauge(runs.kind(number));
        Sheet sheet = runs.sheet(number);
        long count = gauge.count(sheet, now, now + 1);
        if (count == 0) {
            open[rank >>> 6] &= ~(1L << rank);
            openCount--;
            return 0;
        }
        return calendar.hasReservations() ? gauge.count(sheet, now, end) : count;
    }

    @Override
    void changed(int first, int length) {
        for (int number = first; number < first + length; number++) {
            int rank = order.ranks[number];
            openCount += Bits.get(open, rank) ? 0 : 1;
            open[rank >>> 6] |= 1L << rank;
            firstWord = Math.min(firstWord, rank >>> 6);
        }
    }

    @Override
    void forget() {
        Bits.set(open, 0, runs.count());
        firstWord = 0;
        openCount = runs.count();
    }
}
