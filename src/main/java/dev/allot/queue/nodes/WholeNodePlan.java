package dev.allot.queue.nodes;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Plan;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.TaskPlacer;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.stage.Preemption;
import dev.allot.queue.stage.QueueState;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.sim.queue.NodePlan;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.StartResult;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pass's reservations of whole nodes. */
final class WholeNodePlan implements NodePlan {
    private final QueueState queue;
    private final NodeControl control;
    private final TaskPlacer tasks;
    private final Preemption preemption;
    private final LicencePlan licences;
    private final long window;
    private final long resolution;

    /** By the name of an advance reservation; the empty one for all other jobs. */
    private final Map<String, Promises> promises = new HashMap<>();

    private @Nullable Promises usual;

    WholeNodePlan(QueueState queue, NodeControl control, Preemption preemption, long window, long resolution) {
        this.queue = queue;
        this.control = control;
        this.preemption = preemption;
        this.window = window;
        this.resolution = resolution;
        tasks = control.tasks;
        licences = new LicencePlan(queue);
    }

    @Override
    public boolean mayStartNow(QueuedJob queued) {
        Ticket job = (Ticket) queued;
        return (queue.rules.preemption().mayPreempt(job) || hasRoomNow(job)) && !control.isBlocked(job);
    }

    private boolean hasRoomNow(Ticket job) {
        TaskGauges gauges = tasks.tasksOf(job);
        return gauges == null
                ? !tasks.allowed(job).select(tasks.calendar.runs().withRoom()).isEmpty()
                : promisesOf(job).mayStartNow(job, gauges);
    }

    @Override
    public StartResult start(QueuedJob queued) {
        Ticket job = (Ticket) queued;
        List<Ticket> parts = job.parts();
        TaskGauges gauges = queue.rules.preemption().mayPreempt(job) ? null : tasks.tasksOf(job);
        long now = queue.placer.now();
        if (!promisesOf(job).planInTheWayOf(job, longest(job), gauges)
                || (licences.binds(job) && parts.stream().anyMatch(part -> licences.earliest(part, now) > now))) {
            return StartResult.NO_ROOM;
        }
        // The nodes are open for as long as its least size lasts, and only that size's licences are known to be.
        StartResult result = control.startOn(job, unreserved(job, true), licences.binds(job) ? 0 : longest(job));
        for (int i = 0; result == StartResult.STARTED && i < parts.size(); i++) {
            licences.hold(parts.get(i), now, now + parts.get(i).estimate());
            for (Promises each : promises.values()) {
                each.plan().follow(requireNonNull(parts.get(i).booking()));
            }
        }
        return result;
    }

    @Override
    public boolean preemptFor(QueuedJob queued) {
        Ticket job = (Ticket) queued;
        if (!control.mayPreempt(job)) {
            return false;
        }
        promisesOf(job).planInTheWayOf(job, longest(job), null);
        return preemption.makeRoom(job, unreserved(job, false));
    }

    @Override
    public boolean reserve(QueuedJob job) {
        return mayReserve((Ticket) job) && promisesOf((Ticket) job).reserve((Ticket) job);
    }

    @Override
    public void reserveLazily(QueuedJob job) {
        if (mayReserve((Ticket) job)) {
            promisesOf((Ticket) job).add((Ticket) job);
        }
    }

    /** A job that waits in several queues may have started in another. */
    private boolean mayReserve(Ticket job) {
        return queue.line.contains(job) && !control.isBlocked(job);
    }

    private BitSet unreserved(Ticket job, boolean withRoom) {
        long now = queue.placer.now();
        return promisesOf(job).plan().open(now, now + longest(job), withRoom);
    }

    private static long longest(Ticket job) {
        long longest = 0;
        for (Ticket part : job.parts()) {
            longest = Math.max(longest, part.estimate());
        }
        return longest;
    }

    private Promises promisesOf(Ticket job) {
        control.requireCurrent(this);
        String name = control.isInReservation(job) ? job.reservation() : "";
        Promises known = name.isEmpty() ? usual : promises.get(name);
        if (known == null) {
            Plan plan = control.emptyPlan(promises.size());
            closeWhatIsSetAside(plan, name);
            known = new Promises(tasks, plan, licences, window, resolution);
            promises.put(name, known);
            usual = name.isEmpty() ? known : usual;
        }
        return known;
    }

    private void closeWhatIsSetAside(Plan plan, String name) {
        long now = queue.placer.now();
        List<AccessRule.SetAside> setAside = queue.rules.access().setAside(now);
        AccessRule.SetAside own = setAside.stream()
                .filter(each -> !name.isEmpty() && each.name().equals(name) && each.to() > now)
                .findFirst()
                .orElse(null);
        if (own != null) {
            BitSet others = control.nodesUp();
            others.andNot(own.nodes());
            plan.close(others, now, Durations.END_OF_TIME);
            plan.close(own.nodes(), now, own.from());
        }
        long lastEnd = now + window + queue.line.longestEstimate();
        for (AccessRule.SetAside other : setAside) {
            if (other.from() < lastEnd && (own == null ? other.cpus() == 0 : own.yieldsTo(other))) {
                plan.close(other.nodes(), other.from(), other.to());
            }
        }
    }
}
