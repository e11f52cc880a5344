package dev.allot.queue.slurm;

import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.PassSettings;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueueEvent;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.SiteControl;
import java.util.Set;

/**
 * Slurm's way: a main pass soon after events, which lets no job pass another, and a backfill on a timer.
 *
 * <p>The idea: a timer is only set while jobs wait and something has changed since its last run. The runs that are
 * left out keep their beat, so those that do happen fall where Slurm's would.
 */
public final class SlurmPolicy implements QueuePolicy {
    public static final String NAME = "slurm";

    /** The controller hears that a job's nodes are clean about a second after its end. */
    private static final long END_LATENCY = 1;

    private static final long NOT_DUE = Long.MAX_VALUE;
    private static final long LONG_AGO = Long.MIN_VALUE / 2;

    private final boolean takesShortcuts;
    private long promptAt = NOT_DUE;
    private long delayedAt = NOT_DUE;
    private long fullAt = NOT_DUE;
    private long backfillAt = NOT_DUE;
    private long lastDelayed = LONG_AGO;
    private long lastBackfill = LONG_AGO;
    private boolean jobsWaited;

    public SlurmPolicy() {
        this(true);
    }

    /** Without shortcuts, backfill makes every reservation in its turn; the tests compare the two. */
    public SlurmPolicy(boolean takesShortcuts) {
        this.takesShortcuts = takesShortcuts;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public PassTiming timing() {
        return PassTiming.INSTANT;
    }

    @Override
    public boolean managesSite() {
        return true;
    }

    @Override
    public long expectedOverrun(long overrun) {
        return 1;
    }

    @Override
    public void pass(JobQueue queue) {
        long now = queue.now();
        passOverIdleRuns(now);
        setTimers(queue.events(), queue.site(), now);
        runWhatIsDue(queue, now);
        jobsWaited = queue.first() != null;
        queue.wakeAt(Math.min(Math.min(promptAt, delayedAt), Math.min(fullAt, backfillAt)));
    }

    /** The queue does not wake while no job waits. */
    private void passOverIdleRuns(long now) {
        lastDelayed = delayedAt < now ? delayedAt : lastDelayed;
        lastBackfill = backfillAt < now ? backfillAt : lastBackfill;
        promptAt = promptAt < now ? NOT_DUE : promptAt;
        delayedAt = delayedAt < now ? NOT_DUE : delayedAt;
        fullAt = fullAt < now ? NOT_DUE : fullAt;
        backfillAt = backfillAt < now ? NOT_DUE : backfillAt;
    }

    private void setTimers(Set<QueueEvent> events, SiteControl site, long now) {
        PassSettings main = site.passSettings();
        for (QueueEvent event : events) {
            switch (event) {
                case END -> promptOrDelay(main, now, now + END_LATENCY);
                case INTERACTIVE_SUBMISSION -> promptOrDelay(main, now, now);
                case SUBMISSION, VERTEX_UP -> delay(main, now);
                default -> {}
            }
        }
        if (!events.isEmpty()) {
            changed(site, now);
        }
    }

    private void promptOrDelay(PassSettings main, long now, long prompt) {
        if (main.defer()) {
            delay(main, now);
        } else {
            promptAt = Math.min(promptAt, prompt);
        }
    }

    private void delay(PassSettings main, long now) {
        long lastFull = main.interval() == 0 ? LONG_AGO : beat(0, main.interval(), now) - main.interval();
        delayedAt = Math.min(delayedAt, Math.max(now, Math.max(lastDelayed, lastFull) + main.delay()));
    }

    /** While jobs wait, Slurm's own bookkeeping counts as change, so backfill then keeps its beat. */
    private void changed(SiteControl site, long time) {
        long interval = site.backfillSettings().interval();
        if (interval > 0 && backfillAt == NOT_DUE) {
            long soonest = Math.max(time, lastBackfill + interval);
            backfillAt = jobsWaited ? beat(lastBackfill, interval, soonest) : soonest;
        }
        if (site.passSettings().interval() > 0 && fullAt == NOT_DUE) {
            fullAt = beat(0, site.passSettings().interval(), time);
        } else if (site.passSettings().interval() == 0 && interval == 0) {
            delay(site.passSettings(), time);
        }
    }

    private void runWhatIsDue(JobQueue queue, long now) {
        SiteControl site = queue.site();
        boolean started = false;
        boolean unfinished = false;
        if (Math.min(fullAt, Math.min(promptAt, delayedAt)) <= now) {
            MainPass main = new MainPass(queue);
            unfinished = !main.run(
                    fullAt <= now ? PassSettings.ALL : site.passSettings().depth());
            started = main.startedAny();
            lastDelayed = delayedAt <= now ? now : lastDelayed;
            delayedAt = delayedAt <= now || fullAt <= now ? NOT_DUE : delayedAt;
            promptAt = promptAt <= now ? NOT_DUE : promptAt;
            fullAt = NOT_DUE;
        }
        if (backfillAt <= now) {
            started |= new PeriodicBackfill(queue, takesShortcuts).run();
            lastBackfill = now;
            backfillAt = NOT_DUE;
        }
        if (started) {
            jobsWaited = true;
            changed(site, now + 1);
        } else if (unfinished && site.passSettings().interval() > 0) {
            fullAt = beat(0, site.passSettings().interval(), now + 1);
        }
    }

    /** Returns the first time from {@code soonest} on that is a whole number of intervals after {@code origin}. */
    private static long beat(long origin, long interval, long soonest) {
        return soonest + Math.floorMod(origin - soonest, interval);
    }
}
