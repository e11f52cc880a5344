package dev.allot.queue.nodes;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Plan;
import dev.allot.calendar.Pool;
import dev.allot.calendar.Sheet;
import dev.allot.match.when.MaskedOpenings;
import dev.allot.match.when.NodeStarts;
import dev.allot.match.when.StartTimes;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.TaskPlacer;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reservations of whole nodes in one {@link Plan}, each worked out only when it could be in the way of a start.
 *
 * <p>The idea: a job that starts now and ends by some time cannot meet a reservation that begins later. Reserving only
 * takes away, so a job that could not begin by then even without the reservations before it may stay unplanned. The same
 * holds between reservations. The invariant: each one that is made ends before any unplanned job ahead of it can begin.
 *
 * <p>Jobs of one kind and estimate are judged together: the next of them cannot begin before the last, so one sweep serves all.
 * Most need none, since a count of the nodes that have a core free and no reservation rules them out.
 */
final class Promises {
    private final TaskPlacer tasks;
    private final Plan plan;
    private final LicencePlan licences;

    private final long now;

    /** The last time at which a reservation may start. */
    private final long horizon;

    private final long step;
    private final Map<RequestKind, List<Alike>> alikeByKind = new HashMap<>();
    private @Nullable Alike last;

    /** Those with unplanned jobs, by the turn of the first. */
    private final List<Alike> unplanned = new ArrayList<>();

    private final Pool nodesWithRoom;
    private int turns;

    /** Jobs that would each get the same. */
    private static final class Alike {
        private final Ticket sample;

        /** Null if counts of nodes do not say when the job fits. */
        private final @Nullable TaskGauges gauges;

        /** The turns of those that are unplanned. */
        private final Queue<Integer> turns = new ArrayDeque<>(2);

        /** None can begin before this. */
        private long notBefore;

        private @Nullable NodeStarts later;
        private @Nullable NodeStarts atOnce;
        private boolean mayStartNow = true;

        /** The plan's {@link Plan#lossesNow} when that was found. */
        private int asOf = -1;

        Alike(Ticket sample, @Nullable TaskGauges gauges) {
            this.sample = sample;
            this.gauges = gauges;
        }
    }

    private record Opening(long start, BitSet nodes) {}

    Promises(TaskPlacer tasks, Plan plan, LicencePlan licences, long window, long step) {
        this.licences = licences;
        this.tasks = tasks;
        this.plan = plan;
        this.step = step;

        now = tasks.calendar.now();
        horizon = now + window;
        nodesWithRoom = tasks.nodesWithRoom();
    }

    Plan plan() {
        return plan;
    }

    void add(Ticket job) {
        TaskGauges gauges = licences.binds(job) ? null : tasks.tasksOfWhole(job);
        Alike alike = gauges == null ? new Alike(job, null) : alike(job, gauges);
        if (alike.notBefore <= horizon) {
            if (alike.turns.isEmpty()) {
                unplanned.add(alike);
            }
            alike.turns.add(turns++);
        }
    }

    /** Like jobs mostly stand together in the queue. */
    private Alike alike(Ticket job, TaskGauges gauges) {
        if (last == null || !last.sample.kind().equals(job.kind()) || !isLike(last.sample, job)) {
            last = find(job, gauges);
        }
        return last;
    }

    /** Takes jobs of one kind. */
    private boolean isLike(Ticket one, Ticket other) {
        return one.estimate() == other.estimate()
                && (!tasks.tellsUsersApart(other) || one.user().equals(other.user()));
    }

    private Alike find(Ticket job, TaskGauges gauges) {
        List<Alike> ofKind = alikeByKind.computeIfAbsent(job.kind(), same -> new ArrayList<>(2));
        for (int i = 0; i < ofKind.size(); i++) {
            if (isLike(ofKind.get(i).sample, job)) {
                return ofKind.get(i);
            }
        }
        Alike alike = new Alike(job, gauges);
        alike.notBefore = now + 1;
        ofKind.add(alike);
        return alike;
    }

    /** Returns whether counts let a job, or one part, start now beside the reservations that have been worked out. */
    boolean mayStartNow(Ticket job, TaskGauges gauges) {
        int nodes = gauges.request.minNodes();
        return (nodes == 1 || nodesWithRoom.fitsNow(nodes, job.estimate())) && mayStartNow(alike(job, gauges), gauges);
    }

    private boolean mayStartNow(Alike alike, TaskGauges gauges) {
        if (alike.mayStartNow && alike.asOf != plan.lossesNow()) {
            alike.asOf = plan.lossesNow();
            alike.atOnce = renewed(alike.atOnce, alike.sample, gauges);
            alike.mayStartNow = alike.atOnce.firstFrom(now, now) == now;
        }
        return alike.mayStartNow;
    }

    /**
     * Works out the reservations that might keep a job from running for so long from now.
     *
     * @param gauges of its first part, if it is to stop as soon as that cannot start; else null
     * @return false if it did stop
     */
    boolean planInTheWayOf(Ticket job, long duration, @Nullable TaskGauges gauges) {
        Alike alike = gauges == null ? null : alike(job, gauges);
        long before = (now + duration + step) / step * step;
        while (planFirstThatBegins(before, turns)) {
            if (alike != null && !mayStartNow(alike, requireNonNull(gauges))) {
                return false;
            }
        }
        return true;
    }

    /** Plans the first job ahead of a turn that may begin before a time, and returns whether there is one. */
    private boolean planFirstThatBegins(long before, int turn) {
        for (int i = 0; i < unplanned.size() && unplanned.get(i).turns.element() < turn; i++) {
            Alike alike = unplanned.get(i);
            if (alike.notBefore < before && mayBeginBefore(alike, before)) {
                settleFirst(alike);
                return true;
            }
        }
        return false;
    }

    private boolean mayBeginBefore(Alike alike, long before) {
        int nodes = alike.gauges == null ? 1 : alike.gauges.request.minNodes();
        if (nodes > 1) {
            long first = nodesWithRoom.earliest(nodes, alike.sample.estimate(), alike.notBefore, horizon + 1);
            alike.notBefore = first > horizon ? Sheet.NEVER : first;
        }
        if (alike.gauges != null && alike.notBefore < before) {
            moveOn(alike, alike.gauges, alike.notBefore, before - 1);
        }
        return alike.notBefore < before;
    }

    /** Raises the bound on the jobs' start to the first that counts allow from one time on, or else beyond another. */
    private NodeStarts moveOn(Alike alike, TaskGauges gauges, long from, long until) {
        alike.later = renewed(alike.later, alike.sample, gauges);
        long start = alike.later.firstFrom(from, Math.min(until, horizon));
        long bound = start == Sheet.NEVER ? Math.max(from, alike.later.nextChange()) : start;
        alike.notBefore = bound > horizon ? Sheet.NEVER : bound;
        return alike.later;
    }

    private NodeStarts renewed(@Nullable NodeStarts known, Ticket part, TaskGauges gauges) {
        return known == null || (known instanceof MaskedOpenings && !suitsMask(gauges))
                ? startTimes(part, gauges)
                : known;
    }

    private boolean suitsMask(TaskGauges gauges) {
        TaskRequest request = gauges.request;
        // Counted features are placed in turn, each on the tightest node, so there the amounts matter.
        boolean anyRoomWillDo = request.tasks() <= request.minNodes()
                && request.grouping().quotas().isEmpty();
        return (gauges.isAllOrNothing() || anyRoomWillDo) && !tasks.calendar.hasReservations();
    }

    private NodeStarts startTimes(Ticket part, TaskGauges gauges) {
        TaskRequest request = gauges.request;
        return suitsMask(gauges)
                ? new MaskedOpenings(
                        plan,
                        gauges,
                        tasks.openings(gauges),
                        tasks.allowed(part),
                        request.tasks(),
                        request.minNodes(),
                        part.estimate())
                : sweep(part, gauges);
    }

    private NodeStarts sweep(Ticket part, TaskGauges gauges) {
        TaskRequest request = gauges.request;
        return StartTimes.ofNodes(
                plan.runs(),
                gauges,
                tasks.openings(gauges),
                tasks.allowed(part),
                request.tasks(),
                request.minNodes(),
                part.estimate());
    }

    /** Makes the first job's reservation, after those ahead of it that could be in its way. */
    private void settleFirst(Alike alike) {
        Ticket job = alike.sample;
        TaskGauges gauges = alike.gauges;
        for (boolean isMade = false; !isMade && alike.notBefore != Sheet.NEVER; ) {
            long known = alike.notBefore;
            long end = gauges == null ? Sheet.NEVER : roundUp(known + job.estimate()) + step;
            if (!planFirstThatBegins(end, alike.turns.element())) {
                isMade = gauges == null || reserveAt(alike, gauges, known);
            }
        }
        if (gauges == null) {
            reserveInTurn(job);
        }
        alike.turns.remove();
        int index = unplanned.indexOf(alike);
        if (alike.turns.isEmpty() || alike.notBefore == Sheet.NEVER) {
            unplanned.remove(index);
            return;
        }
        for (;
                index + 1 < unplanned.size() && unplanned.get(index + 1).turns.element() < alike.turns.element();
                index++) {
            Collections.swap(unplanned, index, index + 1);
        }
    }

    /** Nodes are chosen only for a start that will stand: a later one may have other jobs in its way. */
    private boolean reserveAt(Alike alike, TaskGauges gauges, long start) {
        NodeStarts times = moveOn(alike, gauges, start, horizon);
        if (alike.notBefore != start) {
            return false;
        }
        BitSet nodes = choose(alike.sample, gauges, times, start);
        if (nodes == null) {
            moveOn(alike, gauges, nextChange(times), horizon);
        } else {
            close(new Opening(start, nodes), alike.sample);
        }
        return nodes != null;
    }

    /** Reserves for a job at once, after all that were put off. */
    boolean reserve(Ticket job) {
        while (!unplanned.isEmpty()) {
            settleFirst(unplanned.get(0));
        }
        return reserveInTurn(job);
    }

    /** A job's parts are planned one by one, none earlier than the last of them could start. */
    private boolean reserveInTurn(Ticket job) {
        List<Ticket> parts = job.parts();
        long from = now + 1;
        for (int i = 0; parts.size() > 1 && i < parts.size(); i++) {
            Opening alone = opening(parts.get(i), from);
            if (alone == null) {
                return false;
            }
            from = alone.start();
        }
        boolean reserved = false;
        for (Ticket part : parts) {
            Opening opening = opening(part, from);
            if (opening != null) {
                close(opening, part);
                reserved = true;
            }
        }
        return reserved;
    }

    private void close(Opening opening, Ticket part) {
        // To leave a reservation out only lets more through, and single nodes are not worth counting.
        int nodes = opening.nodes.cardinality();
        if (nodes > 1 && tasks.tasksOf(part) != null) {
            nodesWithRoom.hold(opening.start, opening.start + part.estimate(), nodes);
        }
        licences.hold(part, opening.start, opening.start + part.estimate());
        plan.close(opening.nodes, opening.start / step * step - 1, roundUp(opening.start + part.estimate()));
    }

    private long roundUp(long time) {
        return (time + step - 1) / step * step;
    }

    private @Nullable Opening opening(Ticket part, long from) {
        for (long start = licences.earliest(part, from); start <= horizon; ) {
            Opening opening = openingOfNodes(part, start);
            start = opening == null ? Sheet.NEVER : licences.earliest(part, opening.start);
            if (opening != null && start == opening.start) {
                return opening;
            }
        }
        return null;
    }

    private @Nullable Opening openingOfNodes(Ticket part, long from) {
        TaskGauges gauges = tasks.tasksOf(part);
        if (gauges == null) {
            return openingByMatcher(part, from);
        }
        NodeStarts times = sweep(part, gauges);
        for (long start = times.firstFrom(from, horizon);
                start != Sheet.NEVER;
                start = times.firstFrom(nextChange(times), horizon)) {
            BitSet nodes = choose(part, gauges, times, start);
            if (nodes != null) {
                return new Opening(start, nodes);
            }
        }
        return null;
    }

    /** Returns the next start worth trying after a choice has failed. */
    private long nextChange(NodeStarts times) {
        return Math.min(times.nextChange(), tasks.nextCapChange());
    }

    private @Nullable BitSet choose(Ticket part, TaskGauges gauges, NodeStarts times, long start) {
        List<Offer> offers = new ArrayList<>();
        times.forEachGiver((first, end, each) -> Offer.add(offers, first, end, each, tasks.calendar.inventory()));
        List<Offer> chosen = tasks.choose(part, gauges, offers, start);
        return chosen == null ? null : Offer.nodesOf(chosen);
    }

    /** A request can only come to fit when a job or a closure ends. */
    private @Nullable Opening openingByMatcher(Ticket part, long from) {
        long[] starts = LongStream.concat(
                        plan.ends(), tasks.calendar.bookings().stream().mapToLong(Booking::end))
                .map(time -> Math.max(time, from))
                .filter(time -> time <= horizon)
                .sorted()
                .distinct()
                .toArray();
        for (long start : starts) {
            Optional<BitSet> nodes = tasks.placer.nodesAt(part, start, plan.open(start, start + part.estimate(), true));
            if (nodes.isPresent()) {
                return new Opening(start, nodes.get());
            }
        }
        return null;
    }
}
