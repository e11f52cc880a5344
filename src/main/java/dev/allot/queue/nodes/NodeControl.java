package dev.allot.queue.nodes;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Plan;
import dev.allot.inventory.Inventory;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.TaskPlacer;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.stage.Preemption;
import dev.allot.queue.stage.QueueState;
import dev.allot.queue.terms.Membership;
import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.NodePlan;
import dev.allot.sim.queue.PassSettings;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.SiteControl;
import dev.allot.sim.queue.StartResult;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The queue as a policy that manages its site sees it. */
public final class NodeControl implements SiteControl {
    final TaskPlacer tasks;
    private final QueueState queue;
    private final Preemption preemption;
    private final Inventory machine;
    private final Map<Integer, BitSet> nodesOfQueue = new HashMap<>();

    /** As large as the machine, so they serve pass after pass. */
    private final List<Plan> plans = new ArrayList<>();

    private @Nullable NodePlan plan;
    private long plannedInPass;

    public NodeControl(QueueState queue, Preemption preemption) {
        this.queue = queue;
        this.preemption = preemption;
        machine = queue.placer.machine();
        tasks = queue.placer.tasks();
    }

    @Override
    public PassSettings passSettings() {
        return queue.rules.site().passes();
    }

    @Override
    public BackfillSettings backfillSettings() {
        return queue.rules.site().backfill();
    }

    @Override
    public BitSet nodesUp() {
        return (BitSet) tasks.calendar.down().nodesUp().clone();
    }

    @Override
    public BitSet nodesOfQueue(QueuedJob job) {
        Membership member = ((Ticket) job).membership();
        return nodesOfQueue.computeIfAbsent(
                member.queueIndex(), index -> machine.select(member.queue().nodes()));
    }

    @Override
    public boolean hasRoomOn(BitSet nodes) {
        return queue.rules.preemption().equals(PreemptionRule.NO_ONE)
                ? nodes.intersects(tasks.calendar.runs().withRoom())
                : !nodes.isEmpty();
    }

    @Override
    public long leastNodes(QueuedJob job) {
        return ((Ticket) job).kind().least(machine).nodes();
    }

    @Override
    public boolean isHeld(QueuedJob job) {
        return queue.isHeld((Ticket) job, LimitRule.Measure.LEAST);
    }

    @Override
    public boolean lacksLicences(QueuedJob job) {
        return tasks.lacksLicences((Ticket) job);
    }

    @Override
    public boolean isOverLimit(QueuedJob job) {
        return queue.isHeld((Ticket) job, LimitRule.Measure.ASKED) || preemption.isHeld((Ticket) job);
    }

    @Override
    public int roomInArray(QueuedJob job) {
        return queue.rules.limits().roomInArray((Ticket) job);
    }

    @Override
    public boolean isInReservation(QueuedJob job) {
        return queue.rules.access().isInReservation((Ticket) job, queue.placer.now());
    }

    @Override
    public StartResult start(QueuedJob job, BitSet nodes) {
        return startOn((Ticket) job, accessible(job, nodes), Long.MAX_VALUE);
    }

    /** A moldable job may take any size that lasts at most {@code longest}; with 0 it keeps its least. */
    StartResult startOn(Ticket job, BitSet nodes, long longest) {
        if (!queue.line.contains(job) || job.isReserved()) {
            return StartResult.NO_ROOM;
        }
        queue.obstacles.beforeStart(job);
        boolean molds = job.isMoldable() && longest > 0;
        if (isBlocked(job) || !(molds ? queue.placer.placeAtBestSize(job, nodes, longest) : tasks.place(job, nodes))) {
            return StartResult.NO_ROOM;
        }
        return queue.confirm(job) ? StartResult.STARTED : StartResult.OVER_LIMIT;
    }

    /** Counts are quick to tell that a job needs what is down; the matcher would search again and again. */
    boolean isBlocked(Ticket job) {
        return tasks.tasksOfWhole(job) == null && queue.blocked.isBlocked(job);
    }

    @Override
    public boolean preemptFor(QueuedJob job, BitSet nodes) {
        return mayPreempt((Ticket) job) && preemption.makeRoom((Ticket) job, accessible(job, nodes));
    }

    boolean mayPreempt(Ticket job) {
        return queue.rules.preemption().mayPreempt(job)
                && queue.line.contains(job)
                && !isBlocked(job)
                && !isOverLimit(job);
    }

    @Override
    public boolean fitsWhenIdle(QueuedJob job, BitSet nodes) {
        return tasks.fitsWhenIdle((Ticket) job, accessible(job, nodes));
    }

    private BitSet accessible(QueuedJob job, BitSet nodes) {
        return requireNonNull(AccessRule.both(
                nodes, queue.rules.access().at((Ticket) job, queue.placer.now()).nodes()));
    }

    @Override
    public NodePlan newPlan(long window, long resolution) {
        if (window < 0 || resolution < 1) {
            throw new IllegalArgumentException(
                    "a plan needs a window of at least 0 s and a resolution of at least 1 s");
        }
        plan = new WholeNodePlan(
                queue,
                this,
                preemption,
                Math.min(window, Durations.END_OF_TIME),
                Math.min(resolution, Durations.END_OF_TIME));
        plannedInPass = queue.passes;
        return plan;
    }

    void requireCurrent(NodePlan used) {
        if (!used.equals(plan) || plannedInPass != queue.passes) {
            throw new IllegalStateException("a plan lasts only until its pass ends, or the next plan is begun");
        }
    }

    Plan emptyPlan(int index) {
        if (index == plans.size()) {
            plans.add(new Plan(tasks.calendar));
        }
        plans.get(index).clear();
        return plans.get(index);
    }
}
