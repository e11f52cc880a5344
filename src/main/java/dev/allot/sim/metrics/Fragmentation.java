package dev.allot.sim.metrics;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds how much of each type stood idle while a job waited that would have fitted by count: in amounts alone, wherever
 * they lay. A job's amounts are known only once it starts, so events are logged, in order of time, and gone through last.
 *
 * <p>The idea: one waiting job that fits is enough. The last one found is kept, and the others are looked at only when it
 * no longer fits or waits, or when something is freed.
 */
public final class Fragmentation {
    private static final int SUBJECT_BITS = 29;
    private static final int EVENT_BITS = 2;
    private static final int SUBMITTED = 0;
    private static final int STARTED = 1;
    private static final int ENDED = 2;
    private static final int GAINED = 3;

    private final LongStream.Builder log = LongStream.builder();
    private final Map<LongBuffer, Size> sizes = new HashMap<>();
    private final @Nullable Size[] sizeOfJob;
    private final List<long[]> gains = new ArrayList<>();
    private final TimeSpan measured;
    private final long[] idle;
    private final double[] idleSeconds;

    /** The sizes of which some job waits. */
    private final List<Size> waiting = new ArrayList<>();

    private @Nullable Size fitting;
    private boolean mustLook;
    private long lastGain = -1;
    private long now;

    private static final class Size {
        private final long[] amounts;
        private int waitingJobs;

        Size(long[] amounts) {
            this.amounts = amounts;
        }
    }

    /** Jobs are numbered from 0, and amounts are by type, as these totals are. */
    public Fragmentation(long[] totals, int jobs, TimeSpan measured) {
        this.measured = measured;
        idle = totals.clone();
        idleSeconds = new double[totals.length];
        sizeOfJob = new Size[jobs];
    }

    public void submitted(long time, int job) {
        note(time, SUBMITTED, job);
    }

    public void started(long time, int job, long[] amounts) {
        sizeOfJob[job] = sizes.computeIfAbsent(LongBuffer.wrap(amounts), key -> new Size(key.array()));
        note(time, STARTED, job);
    }

    public void ended(long time, int job) {
        note(time, ENDED, job);
    }

    /** So much of a type that no job holds has gone down; or, if it is negative, come up. */
    public void lost(long time, int type, long amount) {
        if (time != lastGain) {
            lastGain = time;
            note(time, GAINED, gains.size());
            gains.add(new long[idle.length]);
        }
        gains.get(gains.size() - 1)[type] -= amount;
    }

    private void note(long time, int event, int subject) {
        log.add((time << EVENT_BITS | event) << SUBJECT_BITS | subject);
    }

    /** Returns for each type the amount that stood idle, times the seconds for which it did. Call it once. */
    public double[] idleSeconds() {
        for (long entry : log.build().toArray()) {
            advanceTo(entry >>> (EVENT_BITS + SUBJECT_BITS));
            apply((int) (entry >>> SUBJECT_BITS) & ((1 << EVENT_BITS) - 1), (int) entry & ((1 << SUBJECT_BITS) - 1));
        }
        return idleSeconds;
    }

    private void apply(int event, int subject) {
        Size size = event == GAINED ? new Size(gains.get(subject)) : sizeOfJob[subject];
        if (size == null) {
            return;
        }
        if (event == SUBMITTED) {
            if (size.waitingJobs++ == 0) {
                waiting.add(size);
            }
            fitting = fitting == null && fits(size) ? size : fitting;
            return;
        }
        if (event == STARTED && --size.waitingJobs == 0) {
            waiting.remove(waiting.lastIndexOf(size));
        }
        for (int type = 0; type < idle.length; type++) {
            idle[type] += event == STARTED ? -size.amounts[type] : size.amounts[type];
        }
        mustLook |= event != STARTED || fitting != null;
    }

    private void advanceTo(long time) {
        if (time == now) {
            return;
        }
        if (mustLook && (fitting == null || fitting.waitingJobs == 0 || !fits(fitting))) {
            fitting = null;
            for (int i = 0; i < waiting.size() && fitting == null; i++) {
                fitting = fits(waiting.get(i)) ? waiting.get(i) : null;
            }
        }
        mustLook = false;
        for (int type = 0; fitting != null && type < idle.length; type++) {
            idleSeconds[type] += (double) Math.max(0, idle[type]) * measured.overlap(now, time);
        }
        now = time;
    }

    private boolean fits(Size size) {
        for (int type = 0; type < idle.length; type++) {
            if (size.amounts[type] > 0 && size.amounts[type] > idle[type]) {
                return false;
            }
        }
        return true;
    }
}
