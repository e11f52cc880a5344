package dev.allot.queue.slurm;

import dev.allot.queue.stage.Backfilling;
import dev.allot.queue.stage.QueueState;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.site.PassSettings;
import dev.allot.site.Site;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    private @Nullable Passes passes;
    private long promptAt = NOT_DUE;
    private long delayedAt = NOT_DUE;
    private long fullAt = NOT_DUE;
    private long backfillAt = NOT_DUE;
    private long lastDelayed = LONG_AGO;
    private long lastBackfill = LONG_AGO;
    private boolean jobsWaited;

    private record Passes(QueueState queue, NodeTable table, MainPass main, PeriodicBackfill backfill) {}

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
    public void pass(JobQueue view) {
        if (passes == null) {
            passes = takeOver(view);
        }
        QueueState queue = passes.queue;
        long now = view.now();
        if (queue.news.contains(QueueState.News.VERTEX_UP) || queue.news.contains(QueueState.News.VERTEX_DOWN)) {
            passes.table.readStatus(queue.placer.graph());
        }
        passOverIdleRuns(now);
        setTimers(queue.news, queue.rules.site(), now);
        queue.news.clear();
        runWhatIsDue(passes, now);
        jobsWaited = queue.line.first() != null;
        view.wakeAt(Math.min(Math.min(promptAt, delayedAt), Math.min(fullAt, backfillAt)));
    }

    private Passes takeOver(JobQueue view) {
        if (!(view instanceof Backfilling stage)) {
            throw new IllegalArgumentException("the slurm policy needs allot's own queue");
        }
        QueueState queue = stage.takeOver();
        NodeTable table = new NodeTable(queue.placer.machine(), queue.placer.graph());
        queue.running.all().forEach(job -> table.started(job, view.now()));
        queue.observe(table);
        NodeStarter starter = new NodeStarter(queue, table, stage.preemption());
        return new Passes(
                queue,
                table,
                new MainPass(queue, table, starter),
                new PeriodicBackfill(queue, table, starter, takesShortcuts));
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

    private void setTimers(Set<QueueState.News> news, Site site, long now) {
        PassSettings main = site.passes();
        for (QueueState.News event : news) {
            switch (event) {
                case END -> promptOrDelay(main, now, now + END_LATENCY);
                case INTERACTIVE_SUBMISSION -> promptOrDelay(main, now, now);
                case SUBMISSION, VERTEX_UP -> delay(main, now);
                default -> {}
            }
        }
        if (!news.isEmpty()) {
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
    private void changed(Site site, long time) {
        long interval = site.backfill().interval();
        if (interval > 0 && backfillAt == NOT_DUE) {
            long soonest = Math.max(time, lastBackfill + interval);
            backfillAt = jobsWaited ? beat(lastBackfill, interval, soonest) : soonest;
        }
        if (site.passes().interval() > 0 && fullAt == NOT_DUE) {
            fullAt = beat(0, site.passes().interval(), time);
        } else if (site.passes().interval() == 0 && interval == 0) {
            delay(site.passes(), time);
        }
    }

    private void runWhatIsDue(Passes all, long now) {
        Site site = all.queue.rules.site();
        int running = all.queue.running.all().size();
        boolean unfinished = false;
        if (Math.min(fullAt, Math.min(promptAt, delayedAt)) <= now) {
            unfinished = !all.main.run(
                    fullAt <= now ? PassSettings.ALL : site.passes().depth());
            lastDelayed = delayedAt <= now ? now : lastDelayed;
            delayedAt = delayedAt <= now || fullAt <= now ? NOT_DUE : delayedAt;
            promptAt = promptAt <= now ? NOT_DUE : promptAt;
            fullAt = NOT_DUE;
        }
        if (backfillAt <= now) {
            all.backfill.run();
            lastBackfill = now;
            backfillAt = NOT_DUE;
        }
        if (all.queue.running.all().size() > running) {
            jobsWaited = true;
            changed(site, now + 1);
        } else if (unfinished && site.passes().interval() > 0) {
            fullAt = beat(0, site.passes().interval(), now + 1);
        }
    }

    /** Returns the first time from {@code soonest} on that is a whole number of intervals after {@code origin}. */
    private static long beat(long origin, long interval, long soonest) {
        return soonest + Math.floorMod(origin - soonest, interval);
    }
}
