package dev.allot.calendar;

import dev.allot.inventory.NodeKind;

/** Reads off the sheets of one kind of node how much such a node can give to one request. Less held never gives less. */
public abstract class Gauge {
    private final long[] row;
    private long most = -1;
    private long until;
    private long given;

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

    /**
     * Returns what a node gives for a half-open interval, and sets {@link #until}.
     *
     * <p>The idea: the window is read from its end, where a step that leaves no room rules out every start up to it.
     */
    public final long count(Sheet sheet, long start, long end) {
        long count = most();
        if (count == 0 || sheet.width == 0) {
            until = Sheet.NEVER;
            return count;
        }
        long[] steps = sheet.steps;
        int stride = sheet.width + 1;
        int first = sheet.stepAt(start);
        int last = sheet.lastStep(first, end);
        int blocked = read(sheet, first, last);
        if (blocked >= first) {
            until = steps[blocked + stride];
            return 0;
        }
        until = sheet.nextGain(last, end - start);
        until = given < count && steps[first + stride] < until ? steps[first + stride] : until;
        return given;
    }

    /** Returns a later start before which a window as long as the one last counted gives the same. */
    public final long until() {
        return until;
    }

    /** Sets {@link #given} for some steps, and returns the last from which on they leave no room; else one before the first. */
    private int read(Sheet sheet, int first, int last) {
        for (int column = 0; column < row.length; column++) {
            row[column] = 0;
        }
        given = most;
        int step = last;
        for (int stride = sheet.width + 1; step >= first; step -= stride) {
            if (sheet.raise(row, step)) {
                given = count(row);
                if (given == 0) {
                    break;
                }
            }
        }
        return step;
    }

    /** Returns the first start, from {@code from} on, of a window in which the node gives anything. */
    public final long firstOpening(Sheet sheet, long from, long duration) {
        if (most() == 0) {
            return Sheet.NEVER;
        }
        int first = sheet.stepAt(from);
        int last = first;
        for (long start = from; ; start = sheet.steps[first]) {
            last = sheet.lastStep(Math.max(first, last), start + duration);
            int blocked = read(sheet, first, last);
            if (blocked < first) {
                return start;
            }
            first = blocked + sheet.width + 1;
        }
    }
}
