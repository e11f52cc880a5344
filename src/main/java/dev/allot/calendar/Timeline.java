package dev.allot.calendar;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The load on one vertex over time, as a step function: an array of (time, load from then on) pairs whose last load
 * is 0, or null for no load at all.
 *
 * <p>The idea: arrays are never changed, so all the vertices with the same history share one, and a job on ten
 * thousand idle cores makes a single array. Neighbouring steps always differ, so back-to-back holds are one step.
 */
public final class Timeline {
    /** The load of an exclusive hold: above any pool's size, so that one comparison tells the two apart. */
    public static final long WHOLE = 1L << 49;

    private static final int ONE_HOLD = 4;

    private Timeline() {}

    /** Returns the highest load in the half-open interval. */
    public static long peak(long @Nullable [] steps, long start, long end) {
        return steps == null ? 0 : peakOfSteps(steps, start, end);
    }

    private static long peakOfSteps(long[] steps, long start, long end) {
        if (steps.length == ONE_HOLD) {
            return steps[0] < end && start < steps[2] ? steps[1] : 0;
        }
        int next = firstStepAfter(steps, start);
        long peak = next == 0 ? 0 : steps[next - 1];
        for (; next < steps.length && steps[next] < end && peak < WHOLE; next += 2) {
            peak = Math.max(peak, steps[next + 1]);
        }
        return peak;
    }

    /** Returns the first later start at which a window of this duration loses a step or gains one. */
    public static long nextEdge(long @Nullable [] steps, long start, long duration) {
        if (steps == null) {
            return Sheet.NEVER;
        }
        int lost = firstStepAfter(steps, start);
        int gained = firstStepAfter(steps, start + duration - 1);
        return lost == steps.length
                ? Sheet.NEVER
                : Math.min(steps[lost], gained == steps.length ? Sheet.NEVER : steps[gained] - duration + 1);
    }

    /** Returns the steps with {@code load} added over the half-open interval; a negative load takes it away. */
    static long @Nullable [] plus(long @Nullable [] steps, long start, long end, long load) {
        if (steps == null) {
            return new long[] {start, load, end, 0};
        }
        long[] sum = new long[steps.length + 4];
        int from = firstStepAfter(steps, start - 1);
        System.arraycopy(steps, 0, sum, 0, from);
        int length = from;
        long old = from == 0 ? 0 : steps[from - 1];
        long time = start;
        while (true) {
            if (from < steps.length && steps[from] == time) {
                old = steps[from + 1];
                from += 2;
            }
            long now = time < end ? old + load : old;
            if (now != (length == 0 ? 0 : sum[length - 1])) {
                sum[length++] = time;
                sum[length++] = now;
            }
            if (time == end) {
                break;
            }
            time = from < steps.length ? Math.min(steps[from], end) : end;
        }
        System.arraycopy(steps, from, sum, length, steps.length - from);
        length += steps.length - from;
        return length == 0 ? null : Arrays.copyOf(sum, length);
    }

    private static int firstStepAfter(long[] steps, long time) {
        int low = 0;
        int high = steps.length / 2;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (steps[2 * middle] <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low;
    }
}
