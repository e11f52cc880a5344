package dev.allot.queue.slurm;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.stage.QueueState;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.BackfillSettings;
import dev.allot.site.PassSettings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plans afresh: in order, each job starts if it can without touching a reservation, or else reserves whole nodes.
 *
 * <p>The idea: reservations last for one run, so they matter only to a later job that could start now. They are put off
 * until there is such a job, and on a full machine none is ever made.
 */
final class PeriodicBackfill {
    private final QueueState queue;
    private final NodeTable table;
    private final NodeStarter starter;
    private final BackfillSettings settings;
    private final Shortlist shortlist;
    private final int[] reservedByQueue;
    private final boolean putsOff;
    /** By the name of an advance reservation, whose jobs compete only with one another; the empty one for all other jobs. */
    private final Map<String, Planning> plannings = new HashMap<>();

    private record Planning(NodePlan plan, Promises promises) {}

    /** Unless it {@code putsOff}, every reservation is made in its turn, which is slower and gives the same starts. */
    PeriodicBackfill(QueueState queue, NodeTable table, NodeStarter starter, boolean putsOff) {
        this.queue = queue;
        this.table = table;
        this.starter = starter;
        settings = queue.rules.site().backfill();
        this.putsOff = putsOff && settings.reservationsPerQueue() == PassSettings.ALL;
        shortlist = new Shortlist(queue);
        reservedByQueue = new int[queue.rules.site().queues().size() + 1];
    }

    void run() {
        if (table.withRoom.isEmpty() && queue.rules.preemption().equals(PreemptionRule.NO_ONE)) {
            return;
        }
        plannings.clear();
        Arrays.fill(reservedByQueue, 0);
        shortlist.renewAfter(0);
        List<Ticket> jobs = shortlist.jobs;
        for (int next = 0, promised = 0, started = 0; next < jobs.size() && started < settings.starts(); next++) {
            Ticket job = jobs.get(next);
            if ((putsOff && !mayStartNow(job)) || starter.isBlocked(job)) {
                continue;
            }
            while (promised < next) {
                promise(jobs.get(promised++));
            }
            Turn turn = takeTurn(job);
            promised += turn == Turn.WAITS ? 0 : 1;
            if (turn == Turn.STARTS) {
                started++;
                shortlist.renewAfter(next + 1);
            }
        }
    }

    private enum Turn {
        STARTS,
        WAITS,
        /** It gets no reservation either. */
        PASSES
    }

    private Turn takeTurn(Ticket job) {
        List<Ticket> parts = job.parts();
        long longest = 0;
        for (Ticket part : parts) {
            longest = Math.max(longest, part.estimate());
        }
        while (planning(job).promises.planNextInTheWayOf(longest)) {
            if (!mayStartNow(job)) {
                return Turn.WAITS;
            }
        }
        NodePlan plan = planning(job).plan;
        NodeStarter.Result result = starter.start(job, plan.usable(plan.now, longest));
        if (result == NodeStarter.Result.STARTED) {
            for (Ticket part : parts) {
                plannings
                        .values()
                        .forEach(each ->
                                each.plan.started(part.footprint(table.machine).nodes()));
            }
            return Turn.STARTS;
        }
        boolean preempts = result == NodeStarter.Result.NO_ROOM
                && starter.mayPreempt(job)
                && !queue.isHeld(job, LimitRule.Measure.ASKED)
                && starter.preemptFor(job, plan.unreserved(longest));
        return preempts || result == NodeStarter.Result.OVER_LIMIT ? Turn.PASSES : Turn.WAITS;
    }

    private void promise(Ticket job) {
        int queueIndex = job.membership().queueIndex();
        if (!job.membership().qos().reserves()
                || !starter.isProtected(job)
                || starter.isBlocked(job)
                || queue.isHeld(job, LimitRule.Measure.ASKED)
                || !queue.line.contains(job)) {
            return;
        }
        if (putsOff) {
            planning(job).promises.add(job);
        } else if (reservedByQueue[queueIndex] < settings.reservationsPerQueue()
                && planning(job).promises.reserve(job)) {
            reservedByQueue[queueIndex]++;
        }
    }

    private Planning planning(Ticket job) {
        long now = queue.placer.now();
        return plannings.computeIfAbsent(
                queue.rules.access().isInReservation(job, now) ? job.reservation() : "", name -> {
                    NodePlan plan = new NodePlan(table, now, now + settings.window());
                    closeWhatIsSetAside(plan, name);
                    return new Planning(plan, new Promises(queue, table, starter, plan));
                });
    }

    private void closeWhatIsSetAside(NodePlan plan, String name) {
        List<AccessRule.SetAside> setAside = queue.rules.access().setAside(plan.now);
        AccessRule.SetAside own = setAside.stream()
                .filter(each -> !name.isEmpty() && each.name().equals(name) && each.to() > plan.now)
                .findFirst()
                .orElse(null);
        if (own != null) {
            BitSet others = (BitSet) table.up.clone();
            others.andNot(own.nodes());
            plan.close(others, plan.now, Hole.ENDLESS);
            if (own.from() > plan.now) {
                plan.close(own.nodes(), plan.now, own.from());
            }
        }
        long lastEnd = plan.horizon + (setAside.isEmpty() ? 0 : queue.line.longestEstimate());
        for (AccessRule.SetAside other : setAside) {
            if (other.from() < lastEnd && other.to() > plan.now && (own == null || own.yieldsTo(other))) {
                plan.close(other.nodes(), other.from(), other.to());
            }
        }
    }

    private boolean mayStartNow(Ticket job) {
        TaskRequest request = starter.requestOf(job);
        return starter.mayPreempt(job)
                || (table.mayHaveRoom(job, request)
                        && (request == null
                                || planning(job).plan.mayStartNow(request, table.allowed(job), job.estimate())));
    }
}
