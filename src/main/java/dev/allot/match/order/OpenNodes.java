package dev.allot.match.order;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.state.Budget;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFilter;

/**
 * Counts what the nodes can give of a {@link NodeShare} from now on, without a search.
 *
 * <p>The idea: a node that has nothing to give at this moment is closed until something in it is freed, so on a busy
 * machine few are left to look at. Constraints and status are applied 64 nodes at a time.
 */
public final class OpenNodes extends Memo {
    private final MachineState machine;
    private final Topology topology;
    private final NodeIndex nodes;
    private final NodeSheets sheets;
    private final long[] open;

    /** Every word below this is empty. */
    private int firstWord;

    OpenNodes(MachineState machine, NodeSheets sheets) {
        super(machine.calendar.changes(), false);
        this.machine = machine;
        this.sheets = sheets;
        topology = machine.topology;
        nodes = topology.nodes();
        open = new long[nodes.count() / Long.SIZE + 1];
        forget();
    }

    /** Returns whether the nodes give an entry's least count until {@code end}. It has this memo's share. */
    public boolean suffice(Need need, NodeFilter filter, long end, Budget budget) {
        while (firstWord < open.length && open[firstWord] == 0) {
            firstWord++;
        }
        long missing = need.leastShares();
        for (int word = firstWord; word < open.length; word++) {
            long rest = open[word] & filter.word(word) & machine.nodesUp(word);
            for (; rest != 0; rest &= rest - 1) {
                budget.countVisit();
                missing -= count(need, word * Long.SIZE + Long.numberOfTrailingZeros(rest), end);
                if (missing <= 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private long count(Need need, int number, long end) {
        Calendar calendar = machine.calendar;
        long now = calendar.now();
        int node = nodes.position(number);
        NodeLayout layout = sheets.layout(number);
        NodeGauge gauge = need.share().gauge(layout);
        long[] sheet = sheets.sheet(number, layout);
        long count = gauge.count(calendar, node, sheet, Sheet.stepAt(sheet, layout.words, now) + 1, now, now + 1);
        if (count == 0) {
            open[number >>> 6] &= ~(1L << number);
            return 0;
        }
        VertexNeed entry = need.asVertices();
        if ((entry != null && entry.isOfNodes() && entry.type != topology.type(node))
                || (need.share().needsOpenNode() && calendar.isHeldAboveNode(node, now, end))) {
            return 0;
        }
        return calendar.hasReservations() ? gauge.count(calendar, node, sheet, now, end) : count;
    }

    @Override
    void changed(int position, int length) {
        if (topology.isWithinNode(position)) {
            int number = nodes.around(position);
            open[number >>> 6] |= 1L << number;
            firstWord = Math.min(firstWord, number >>> 6);
        }
    }

    @Override
    void forget() {
        Bits.set(open, 0, nodes.count());
        firstWord = 0;
    }
}
