package dev.allot.queue.stage;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.PolicyException;
import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.ReservedJobs;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.QueueEvent;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.SiteControl;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The fourth stage: the queue policy starts and protects jobs, through this view of the waiting line. */
public final class Backfilling implements JobQueue {
    private final QueuePolicy policy;
    private final int reservationDepth;
    private final QueueState queue;
    private final Preemption preemption;
    private final WaitingLine line;
    private final Planner planner;
    private final ReservedJobs reserved;
    private final boolean hidesNoJob;

    /** Null unless the policy manages the site. */
    private final @Nullable SiteControl site;

    private final int lanes;
    private final Set<QueueEvent> events = EnumSet.noneOf(QueueEvent.class);

    /** The jobs whose placements were more than a limit allows. They are not tried again until a job ends. */
    private final Set<Ticket> overLimit = new HashSet<>();

    /** The jobs in the line for which room has been made. */
    private final Set<Ticket> preemptors = new HashSet<>();

    /** One whose room the policy gave to others. It goes first, or the same jobs would be preempted for ever. */
    private @Nullable Ticket insisting;

    private final List<Ticket> alike = new ArrayList<>();
    private boolean resourcesFreed;
    private int lane;
    private long wakeUp = Long.MAX_VALUE;

    // No job at a position from the first of these up to the second can start, until something is given back.
    private int unfitFrom;
    private int unfitUntil;

    public Backfilling(
            QueuePolicy policy,
            int reservationDepth,
            QueueState queue,
            Preemption preemption,
            @Nullable SiteControl site) {
        this.policy = policy;
        this.reservationDepth = reservationDepth;
        this.queue = queue;
        this.preemption = preemption;
        line = queue.line;
        planner = queue.planner;
        reserved = queue.reserved;
        hidesNoJob = queue.rules.hidesNoJob();
        this.site = site;
        lanes = site == null ? queue.rules.lanes() : 1;
    }

    /** Runs the policy for each lane, given whether anything was {@code freed} since it last ran, or {@code reordered}. */
    public void run(boolean freed, boolean reordered) {
        resourcesFreed = freed;
        queue.obstacles.passBegins();
        wakeUp = Long.MAX_VALUE;

        events.clear();
        events.addAll(queue.news);
        queue.news.clear();
        for (lane = 0; lane < lanes; lane++) {
            line.countDepthOver(this::usesDepth);
            if (line.hidesJobs() && reordered) {
                reserved.dropIf(job -> job.membership().lane() == lane && !line.isVisible(job));
            }
            if (insisting != null && line.isVisible(insisting) && isShown(insisting) && keepsItsRoom(insisting)) {
                continue;
            }
            int heldBefore;
            do {
                heldBefore = overLimit.size();
                resourcesFreed |= !hidesNoJob && reserved.dropIf(this::isHeld);
                runPolicy();
            } while (overLimit.size() > heldBefore);
            if (site == null && !queue.rules.preemption().equals(PreemptionRule.NO_ONE)) {
                preemptForHeads();
            }
        }
        queue.gone.clear();
    }

    /** Starts the job if it can, whatever is reserved, and returns whether the lane must wait for its victims to leave. */
    private boolean keepsItsRoom(Ticket job) {
        if (!start(job)) {
            dropReservations();
            if (!start(job) && preemption.awaitsVictims()) {
                return true;
            }
        }
        insisting = null;
        return false;
    }

    public void jobEnded() {
        overLimit.clear();
    }

    private void runPolicy() {
        unfitUntil = 0;
        try {
            policy.pass(this);
        } catch (InputException | CancellationException notThePolicys) {
            throw notThePolicys;
        } catch (Exception | Error fault) {
            throw PolicyException.of("queue policy '" + policy.name() + "'", fault);
        } finally {
            queue.passes++;
        }
    }

    /** Room is made for the first job of a queue, and for one at a time. */
    private void preemptForHeads() {
        preemptors.removeIf(job -> !line.contains(job));
        long victims = preemption.victims();
        BitSet queuesSeen = new BitSet();
        for (Ticket job = first(); job != null; job = next(job)) {
            boolean isHead = !queuesSeen.get(job.membership().queueIndex());
            queuesSeen.set(job.membership().queueIndex());
            if (isHead
                    && job.entries().stream().noneMatch(entry -> entry.reservedStart() == now())
                    && !queue.isHeld(job, LimitRule.Measure.ASKED)
                    && preemption.makeRoom(job, null)) {
                insisting = !preemptors.add(job) && preemption.victims() > victims ? job : insisting;
                return;
            }
            if (isHead && preemption.isHeld(job)) {
                queuesSeen.clear(job.membership().queueIndex());
            }
        }
    }

    /** Starts the jobs whose reservations are due, and returns whether one was given up instead. */
    public boolean startDue() {
        boolean givenUp = false;
        for (Ticket job : reserved.startingAt(now())) {
            givenUp |= job.entries().size() > 1;
            givenUp |= job.isReserved() && !startReserved(job);
        }
        return givenUp;
    }

    /** Returns when the policy last asked to run again, or {@link Long#MAX_VALUE}. */
    public long nextWakeUp() {
        return wakeUp;
    }

    @Override
    public void wakeAt(long time) {
        wakeUp = Math.min(wakeUp, time < Durations.END_OF_TIME ? Math.max(time, now() + 1) : Long.MAX_VALUE);
    }

    @Override
    public long now() {
        return planner.now();
    }

    @Override
    public @Nullable Ticket first() {
        Ticket first = line.first();
        return first == null || isShown(first) ? first : next(first);
    }

    @Override
    public @Nullable Ticket next(QueuedJob job) {
        Ticket next = line.after((Ticket) job, SizeFilter.ANY);
        while (next != null && !isShown(next)) {
            next = line.after(next, SizeFilter.ANY);
        }
        return next;
    }

    @Override
    public @Nullable Ticket nextThatFits(QueuedJob job) {
        int from = line.positionAfter((Ticket) job);
        SizeFilter sizes = planner.isPinned() ? SizeFilter.ANY : planner;
        Ticket candidate = line.from(from >= unfitFrom ? Math.max(from, unfitUntil) : from, sizes);
        while (candidate != null && (candidate.isReserved() || !isShown(candidate) || !planner.fitsNow(candidate))) {
            candidate = line.after(candidate, sizes);
        }
        if (candidate != null) {
            unfitFrom = from;
            unfitUntil = line.positionAfter(candidate) - 1;
        }
        return candidate;
    }

    @Override
    public boolean start(QueuedJob queued) {
        Ticket job = (Ticket) queued;
        if (!isStillShown(queued)) {
            return false;
        }
        if (job.isReserved()) {
            return reserve(job) && job.reservedStart() == now() && startReserved(job);
        }
        queue.obstacles.beforeBooking(job, false);
        return planner.start(job) && confirm(job);
    }

    @Override
    public boolean reserve(QueuedJob queued) {
        Ticket job = (Ticket) queued;
        if (!isStillShown(queued)) {
            return false;
        }
        if (job.isReserved()) {
            unfitUntil = 0;
        }
        queue.obstacles.beforeBooking(job, true);
        reserved.reserve(job);
        if (!hidesNoJob
                && job.isReserved()
                && job.reservedStart() > now()
                && queue.isHeld(job, LimitRule.Measure.ASKED)) {
            reserved.drop(job);
        }
        return job.isReserved();
    }

    @Override
    public QueuedJob reserveAlike(QueuedJob queued) {
        Ticket job = (Ticket) queued;
        if (planner.isPinned() || !hidesNoJob || !line.isVisible(job) || !job.isReserved()) {
            return job;
        }
        alike.clear();
        line.addAlike(job, queue.obstacles.firstUnexplained(), alike);
        if (alike.isEmpty()) {
            return job;
        }
        unfitUntil = reserved.reserveAlike(alike) ? 0 : unfitUntil;
        return alike.get(alike.size() - 1);
    }

    @Override
    public @Nullable Ticket firstUnreserved() {
        return hidesNoJob && !line.hidesJobs() && 2 * reserved.size() > line.size()
                ? line.firstUnreserved(line.size() - reserved.size())
                : first();
    }

    @Override
    public void dropReservations() {
        if (lanes == 1) {
            reserved.dropAll();
        } else {
            reserved.dropIf(job -> job.membership().lane() == lane);
        }
        unfitUntil = 0;
    }

    @Override
    public boolean reservationsStand() {
        return hidesNoJob && reserved.stand();
    }

    @Override
    public boolean resourcesFreed() {
        return resourcesFreed;
    }

    @Override
    public int reservationDepth() {
        return reservationDepth;
    }

    @Override
    public Set<QueueEvent> events() {
        return Collections.unmodifiableSet(events);
    }

    @Override
    public List<Ticket> endedJobs() {
        return Collections.unmodifiableList(queue.gone);
    }

    @Override
    public SiteControl site() {
        if (site == null) {
            throw new IllegalStateException("only a policy that manages the site may ask for it");
        }
        return site;
    }

    private boolean startReserved(Ticket job) {
        reserved.redeem(job);
        return confirm(job);
    }

    private boolean confirm(Ticket job) {
        boolean started = queue.confirm(job);
        if (!started) {
            overLimit.add(job);
            reserved.unsettle();
        }
        unfitUntil = started && job.entries().size() == 1 ? unfitUntil : 0;
        return started;
    }

    /** Between passes, the jobs of every lane do. */
    private boolean usesDepth(Ticket job) {
        return (site != null || lane >= lanes || job.membership().lane() == lane)
                && (hidesNoJob || !isHeld(job))
                && !queue.blocked.isBlocked(job);
    }

    private boolean isShown(Ticket job) {
        return hidesNoJob || site != null || (job.membership().lane() == lane && !isHeld(job));
    }

    private boolean isHeld(Ticket job) {
        return overLimit.contains(job) || queue.isHeld(job, LimitRule.Measure.LEAST);
    }

    /** A job that a policy has seen may since have met a limit, or started in another queue. */
    private boolean isStillShown(QueuedJob queued) {
        if (queued instanceof Ticket job
                && (line.isVisible(job) || job.entries().size() > 1)) {
            return line.isVisible(job) && isShown(job) && (site == null || !isHeld(job));
        }
        throw new IllegalArgumentException("job " + queued.id() + " is not waiting");
    }
}
