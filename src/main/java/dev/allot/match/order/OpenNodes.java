package dev.allot.match.order;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.NodeIndex;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import dev.allot.match.state.Budget;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that can give a {@link NodeShare} from now on, without a search.
 *
 * <p>The idea: a node that has nothing to give at this moment is closed until something in it is freed, so on a busy
 * machine few are left to look at. One bit stands for a node, in the policy's order.
 */
public final class OpenNodes extends Memo {
    private final MachineState machine;
    private final Calendar calendar;
    private final NodeIndex nodes;
    private final NodeSheets sheets;
    private final NodeOrder order;
    private final long[] open;

    /** Every word below this is empty. */
    private int firstWord;

    private int openCount;

    /** Where a count last ended well. Nodes that are open but reserved would else be passed again and again. */
    private int luckyWord;

    OpenNodes(MachineState machine, NodeSheets sheets, NodeOrder order) {
        super(machine.calendar.freedNodes(), false);
        this.machine = machine;
        this.sheets = sheets;
        this.order = order;
        calendar = machine.calendar;
        nodes = machine.topology.nodes();
        open = new long[nodes.count() / Long.SIZE + 1];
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
            long rest = order.isGraphOrder ? open[word] & filter.word(word) & machine.nodesUp(word) : open[word];
            for (; rest != 0; rest &= rest - 1) {
                if (openCount < nodesNeeded) {
                    return false;
                }
                int rank = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
                int number = order.numbers[rank];
                if (!order.isGraphOrder && !(filter.allowsNumber(number) && machine.isNodeUp(number))) {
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

    private long count(NodeShare share, int number, int rank, long end) {
        long now = calendar.now();
        int node = nodes.position(number);
        NodeLayout layout = machine.layoutAsUp(sheets, number);
        NodeGauge gauge = share.gauge(layout);
        long[] sheet = sheets.sheet(number, layout);
        long count = gauge.count(calendar, node, sheet, Sheet.stepAt(sheet, layout.words, now) + 1, now, now + 1);
        if (count == 0) {
            open[rank >>> 6] &= ~(1L << rank);
            openCount--;
            return 0;
        }
        if (calendar.hasHoldsAboveNodes() && share.needsOpenNode() && calendar.isHeldAboveNode(node, now, end)) {
            return 0;
        }
        return calendar.hasReservations() ? gauge.count(calendar, node, sheet, now, end) : count;
    }

    @Override
    void changed(int number, int length) {
        int rank = order.ranks[number];
        openCount += Bits.get(open, rank) ? 0 : 1;
        open[rank >>> 6] |= 1L << rank;
        firstWord = Math.min(firstWord, rank >>> 6);
    }

    @Override
    void forget() {
        Bits.set(open, 0, nodes.count());
        firstWord = 0;
        openCount = nodes.count();
    }
}
