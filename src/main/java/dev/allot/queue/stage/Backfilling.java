package dev.allot.queue.stage;

import dev.allot.notation.InputException;
import dev.allot.notation.PolicyException;
import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.ReservedJobs;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.QueuedJob;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The fourth stage: the queue policy starts and protects jobs, through this view of the waiting line. */
public final class Backfilling implements JobQueue {
    private final QueuePolicy policy;
    private final int reservationDepth;
    private final WaitingLine line;
    private final Planner planner;
    private final ReservedJobs reserved;
    private final Consumer<Ticket> started;
    private boolean resourcesFreed;

    // No job at a position from the first of these up to the second can start, until something is given back.
    private int unfitFrom;
    private int unfitUntil;

    /** Makes the stage. {@code started} hears of each job as it leaves the line with its allocation. */
    public Backfilling(
            QueuePolicy policy,
            int reservationDepth,
            WaitingLine line,
            Planner planner,
            ReservedJobs reserved,
            Consumer<Ticket> started) {
        this.policy = policy;
        this.reservationDepth = reservationDepth;
        this.line = line;
        this.planner = planner;
        this.reserved = reserved;
        this.started = started;
    }

    /** Runs the policy, and tells it whether anything was {@code freed} since it last ran. */
    public void run(boolean freed) {
        resourcesFreed = freed;
        unfitUntil = 0;
        try {
            policy.pass(this);
        } catch (InputException | CancellationException notThePolicys) {
            throw notThePolicys;
        } catch (Exception | Error fault) {
            throw PolicyException.of("queue policy '" + policy.name() + "'", fault);
        }
    }

    /** Starts the jobs whose reservations are due. */
    public void startDue() {
        reserved.startingAt(now()).forEach(this::startReserved);
    }

    @Override
    public long now() {
        return planner.now();
    }

    @Override
    public @Nullable Ticket first() {
        return line.first();
    }

    @Override
    public @Nullable Ticket next(QueuedJob job) {
        return line.after((Ticket) job, SizeFilter.ANY);
    }

    @Override
    public @Nullable Ticket nextThatFits(QueuedJob job) {
        int from = line.positionAfter((Ticket) job);
        Ticket candidate = line.from(from >= unfitFrom ? Math.max(from, unfitUntil) : from, planner);
        while (candidate != null && (candidate.isReserved() || !planner.fitsNow(candidate))) {
            candidate = line.after(candidate, planner);
        }
        if (candidate != null) {
            unfitFrom = from;
            unfitUntil = line.positionAfter(candidate) - 1;
        }
        return candidate;
    }

    @Override
    public boolean start(QueuedJob queued) {
        Ticket job = waiting(queued);
        if (job.isReserved()) {
            if (reserve(job) && job.reservedStart() == now()) {
                startReserved(job);
            }
        } else if (planner.start(job)) {
            leave(job);
        }
        return !line.contains(job);
    }

    @Override
    public boolean reserve(QueuedJob queued) {
        Ticket job = waiting(queued);
        if (job.isReserved()) {
            unfitUntil = 0;
        }
        reserved.reserve(job);
        return job.isReserved();
    }

    @Override
    public void dropReservations() {
        reserved.dropAll();
        unfitUntil = 0;
    }

    @Override
    public boolean reservationsStand() {
        return reserved.stand();
    }

    @Override
    public boolean resourcesFreed() {
        return resourcesFreed;
    }

    @Override
    public int reservationDepth() {
        return reservationDepth;
    }

    private void startReserved(Ticket job) {
        reserved.redeem(job);
        leave(job);
    }

    private void leave(Ticket job) {
        line.remove(job);
        started.accept(job);
    }

    private Ticket waiting(QueuedJob queued) {
        if (queued instanceof Ticket job && line.isVisible(job)) {
            return job;
        }
        throw new IllegalArgumentException("job " + queued.id() + " is not waiting");
    }
}
