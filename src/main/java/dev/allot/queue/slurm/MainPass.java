package dev.allot.queue.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.stage.QueueState;
import dev.allot.site.PassSettings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Starts jobs in order. The first of a queue that finds its nodes busy takes all that queue's nodes from the rest. */
final class MainPass {
    private final QueueState queue;
    private final NodeTable table;
    private final NodeStarter starter;
    private final PassSettings settings;
    private final boolean preempts;
    private final Map<Integer, BitSet> nodesOfQueue = new HashMap<>();

    // The state of one pass.
    private final BitSet open = new BitSet();
    private final BitSet closedQueues = new BitSet();
    private final Set<String> closedReservations = new HashSet<>();
    private final Set<String> arraysLeftWaiting = new HashSet<>();
    private final int[] lookedAtByQueue;

    MainPass(QueueState queue, NodeTable table, NodeStarter starter) {
        this.queue = queue;
        this.table = table;
        this.starter = starter;
        settings = queue.rules.site().passes();
        preempts = !queue.rules.preemption().equals(PreemptionRule.NO_ONE);
        lookedAtByQueue = new int[queue.rules.site().queues().size() + 1];
    }

    /** Looks at up to one more than so many jobs, as Slurm does, and returns whether looking further could have started none. */
    boolean run(int depth) {
        open.clear();
        open.or(table.up);
        closedQueues.clear();
        closedReservations.clear();
        arraysLeftWaiting.clear();
        Arrays.fill(lookedAtByQueue, 0);
        int lookedAt = 0;
        int started = 0;
        boolean hopeful = isHopeful();
        for (Ticket job = queue.line.first(); job != null && hopeful; job = queue.line.after(job, SizeFilter.ANY)) {
            if (isPassedOver(job)) {
                continue;
            }
            if (lookedAt++ > depth || started == settings.starts()) {
                return false;
            }
            if (!isClosed(job)) {
                started += tryToStart(job) ? 1 : 0;
                hopeful = isHopeful();
            }
            if (!job.array().isEmpty() && !job.hasStarted()) {
                arraysLeftWaiting.add(job.array());
            }
        }
        return true;
    }

    private boolean isHopeful() {
        return preempts ? !open.isEmpty() : open.intersects(table.withRoom);
    }

    /** The waiting tasks of an array are one job to Slurm. */
    private boolean isPassedOver(Ticket job) {
        return (!job.array().isEmpty() && job.entries().size() == 1 && arraysLeftWaiting.contains(job.array()))
                || ((!settings.limitsBlock() || queue.rules.limits().roomInArray(job) <= 0)
                        && queue.isHeld(job, LimitRule.Measure.LEAST))
                || ++lookedAtByQueue[job.membership().queueIndex()] > settings.queueDepth();
    }

    private boolean isClosed(Ticket job) {
        return closedQueues.get(job.membership().queueIndex()) || closedReservations.contains(job.reservation());
    }

    private boolean tryToStart(Ticket job) {
        // Without a main pass, a job is still tried as its user submits it at a terminal.
        boolean isTried = settings.enabled() || (job.terms().interactive() && job.submitTime() == queue.placer.now());
        if (job.parts().size() > 1 || !isTried) {
            job.parts().forEach(this::close);
            return false;
        }
        BitSet nodes =
                requireNonNull(queue.rules.access().at(job, queue.placer.now()).among(open));
        NodeStarter.Result result = starter.start(job, nodes);
        if (result == NodeStarter.Result.STARTED) {
            return true;
        }
        boolean blocks;
        if (result == NodeStarter.Result.OVER_LIMIT || queue.isHeld(job, LimitRule.Measure.ASKED)) {
            blocks = settings.limitsBlock();
        } else {
            // A job that its nodes could not hold even when idle waits for a reservation or a repair, and not for them.
            boolean tooFewLeft = NodeTable.both(open, nodesOf(job)).cardinality()
                    < job.kind().least(table.machine).nodes();
            blocks = tooFewLeft
                    || starter.preemptFor(job, nodes)
                    || (starter.isProtected(job) && starter.fitsWhenIdle(job, nodes));
        }
        if (blocks) {
            close(job);
        }
        return false;
    }

    private void close(Ticket job) {
        if (!queue.rules.access().isInReservation(job, queue.placer.now())) {
            closedQueues.set(job.membership().queueIndex());
            open.andNot(nodesOf(job));
        } else {
            closedReservations.add(job.reservation());
        }
    }

    private BitSet nodesOf(Ticket job) {
        return nodesOfQueue.computeIfAbsent(
                job.membership().queueIndex(),
                index -> table.machine.select(job.membership().queue().nodes()));
    }
}
