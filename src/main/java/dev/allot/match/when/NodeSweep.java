package dev.allot.match.when;

import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.NodeIndex;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import dev.allot.match.state.Budget;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFilter;
import dev.allot.notation.Durations;

/**
 * The earliest start of one entry that is counted by node, where nothing above the nodes is held.
 *
 * <p>The idea: this is {@link StartTimes} with a single sum in place of gates. A node is not looked at before its first
 * opening, which is mostly remembered. Events are times and node numbers, packed so that they sort by time.
 */
public final class NodeSweep {
    private static final int NUMBER_BITS = 31;

    private final MachineState machine;
    private final NodeSheets sheets;
    private final NodeIndex nodes;
    private final NodeShare share;
    private final long duration;
    private final Budget budget;
    private final long[] counts;

    /** A binary heap. */
    private final long[] events;

    private int size;
    private int givers;

    public NodeSweep(MachineState machine, NodeSheets sheets, NodeShare share, long duration, Budget budget) {
        this.machine = machine;
        this.sheets = sheets;
        this.share = share;
        this.duration = duration;
        this.budget = budget;
        nodes = machine.topology.nodes();
        counts = new long[nodes.count()];
        events = new long[nodes.count()];
    }

    /** Returns the first start at which the nodes give so many shares, or {@link Sheet#NEVER}. Call it once. */
    public long earliest(long shares, NodeFilter filter, Openings openings) {
        addOpenings(filter, openings.table(share, duration));
        for (int index = size / 2 - 1; index >= 0; index--) {
            sink(events[index], index);
        }
        long missing = shares;
        while (size > 0) {
            long time = events[0] >>> NUMBER_BITS;
            while (size > 0 && events[0] >>> NUMBER_BITS == time) {
                missing -= measure((int) (events[0] & Integer.MAX_VALUE), time);
            }
            if (missing <= 0) {
                return time;
            }
        }
        return Sheet.NEVER;
    }

    /** Returns the numbers of the nodes that give anything at that start. */
    public int[] givers() {
        int[] numbers = new int[givers];
        for (int number = 0, found = 0; found < givers; number++) {
            if (counts[number] > 0) {
                numbers[found++] = number;
            }
        }
        return numbers;
    }

    private void addOpenings(NodeFilter filter, long[] table) {
        long now = machine.calendar.now();
        long[] stamps = sheets.stamps();
        long era = machine.calendar.era();
        long usable = 0;
        for (int number = 0; number < stamps.length; number++, usable >>>= 1) {
            if ((number & 63) == 0) {
                usable = filter.word(number >>> 6) & machine.nodesUp(number >>> 6);
            }
            if ((usable & 1) == 0) {
                continue;
            }
            int entry = Openings.ENTRY * number;
            long opening = table[entry + 1];
            if (table[entry] != ~stamps[number]) {
                opening = opening(number, table[entry + 2] == era ? Math.max(now, opening) : now);
                table[entry] = ~stamps[number];
                table[entry + 1] = opening;
            }
            table[entry + 2] = era;
            if (opening < Durations.END_OF_TIME) {
                events[size++] = (opening < now ? now : opening) << NUMBER_BITS | number;
            }
        }
    }

    private long opening(int number, long from) {
        budget.countVisit();
        NodeLayout layout = machine.layoutAsUp(sheets, number);
        NodeGauge gauge = share.gauge(layout);
        return gauge.most() == 0 ? Sheet.NEVER : gauge.firstOpening(sheets.sheet(number, layout), from, duration);
    }

    /** Replaces the first event by that node's next, and returns how much more the node gives than before. */
    private long measure(int number, long time) {
        budget.countVisit();
        int node = nodes.position(number);
        NodeLayout layout = machine.layoutAsUp(sheets, number);
        NodeGauge gauge = share.gauge(layout);
        long[] sheet = sheets.sheet(number, layout);
        long count = gauge.count(machine.calendar, node, sheet, time, time + duration);
        long next = count > 0 ? time : gauge.firstOpening(sheet, time, duration);
        if (next == time) {
            next = gauge.nextChange(machine.calendar, node, sheet, time, duration, count);
        }
        sink(next < Durations.END_OF_TIME ? next << NUMBER_BITS | number : events[--size], 0);
        long gain = count - counts[number];
        givers += Long.signum(count) - Long.signum(counts[number]);
        counts[number] = count;
        return gain;
    }

    private void sink(long event, int from) {
        long[] heap = events;
        int hole = from;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= event) {
                break;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = event;
    }
}
