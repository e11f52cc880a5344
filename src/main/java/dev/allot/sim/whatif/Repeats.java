package dev.allot.sim.whatif;

import dev.allot.sim.trace.TraceJob;
import java.util.SplittableRandom;

/**
 * How often each what-if is run. Every run but the first has its submit times shifted at random.
 *
 * @param jitter the most seconds by which a job comes earlier or later
 */
public record Repeats(int count, long jitter, long seed) {
    public static final Repeats ONCE = new Repeats(1, 0, 0);

    /** It depends on the job and not on its place, so that it is the same in every what-if. */
    long shift(int repeat, TraceJob job) {
        long ofRun = new SplittableRandom(31 * seed + repeat).nextLong();
        long ofJob =
                new SplittableRandom(ofRun + job.submit()).nextLong() + job.id().hashCode();
        return repeat == 0 ? 0 : new SplittableRandom(ofJob).nextLong(-jitter, jitter + 1);
    }
}
