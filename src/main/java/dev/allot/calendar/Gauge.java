package dev.allot.calendar;

import dev.allot.inventory.NodeKind;

/** Reads off the sheets of one kind of node how much such a node can give to one request. Less held never gives less. */
public abstract class Gauge {
    private final long[] row;
    private long most = -1;

    protected Gauge(NodeKind kind) {
        row = new long[kind.width()];
    }

    /** Returns what a node gives of which a row is held. */
    public abstract long count(long[] held);

    /** Returns what an idle node gives. */
    public final long most() {
        if (most < 0) {
            most = count(new long[row.length]);
        }
        return most;
    }

    /** Returns what a node gives for a half-open interval. */
    public final long count(Sheet sheet, long start, long end) {
        if (sheet.isIdle() || most == 0) {
            return most();
        }
        sheet.peak(start, end, row);
        return count(row);
    }

    /**
     * Returns the first start, from {@code from} on, of a window in which the node gives anything.
     *
     * <p>The idea: each window is read from its end, where a step that leaves no room rules out every start up to it.
     */
    public final long firstOpening(Sheet sheet, long from, long duration) {
        if (most() == 0) {
            return Sheet.NEVER;
        }
        long[] steps = sheet.steps;
        int stride = sheet.width + 1;
        int first = sheet.stepAt(from);
        int last = first;
        for (long start = from; ; start = steps[first]) {
            while (steps[last + stride] < start + duration) {
                last += stride;
            }
            for (int column = 0; column < row.length; column++) {
                row[column] = 0;
            }
            int step = last;
            while (step >= first && (!sheet.raise(row, step) || count(row) > 0)) {
                step -= stride;
            }
            if (step < first) {
                return start;
            }
            first = step + stride;
        }
    }

    /** Returns the first later start at which what the node gives, which is {@code count} at this one, may differ. */
    public final long nextChange(Sheet sheet, long start, long duration, long count) {
        return Math.min(count < most() ? sheet.nextLoss(start) : Sheet.NEVER, sheet.nextGain(start, duration));
    }
}
