package dev.allot.sim;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.StatusChange;
import java.util.Optional;
import java.util.function.BiFunction;

/** The simulator's one way to the matcher, which also measures what matching costs. */
final class Placer {
    private final Scheduler scheduler;
    private final Latencies latencies = new Latencies();
    private long visits;
    private long gaveUp;

    Placer(Machine machine, MatchPolicy policy) {
        scheduler = Scheduler.of(machine.graph(), Settings.DEFAULT.withPolicy(policy));
    }

    long now() {
        return scheduler.now();
    }

    void advanceTo(long time) {
        scheduler.advanceTo(time);
    }

    void apply(StatusChange change) {
        scheduler.setStatus(change.path(), change.up());
    }

    boolean fitsNow(SimJob job) {
        return measured(job, Scheduler::match) instanceof Outcome.Granted;
    }

    boolean allocate(SimJob job) {
        return keep(job, measured(job, Scheduler::allocate)) != QueuedJob.UNRESERVED;
    }

    /** Books the job's earliest window, and returns its start or {@code UNRESERVED}. */
    long reserve(SimJob job) {
        return keep(job, measured(job, Scheduler::allocateOrReserve));
    }

    /** Frees whatever the job has booked. */
    void release(SimJob job) {
        Allocation allocation = job.allocation;
        if (allocation != null) {
            scheduler.forget(allocation.jobId());
            job.allocation = null;
        }
    }

    /** Returns why the job does not fit now, unless it does. */
    Optional<String> refusal(SimJob job) {
        Jobspec jobspec = job.jobspec();
        return scheduler.match(jobspec) instanceof Outcome.Granted
                ? Optional.empty()
                : Optional.of(scheduler.explain(jobspec).summary());
    }

    /** Returns why a request can never run, or nothing if it can. */
    Optional<String> rejection(Request request) {
        Jobspec jobspec = request.jobspec().withDuration(1);
        Outcome outcome;
        try {
            outcome = scheduler.satisfiable(jobspec);
        } catch (InputException unmatchable) {
            return Optional.of(unmatchable.reason());
        }
        if (outcome instanceof Outcome.GaveUp) {
            return Optional.of("the search gave up on an idle machine");
        }
        return outcome instanceof Outcome.Unsatisfiable
                ? Optional.of(scheduler.explain(jobspec).summary())
                : Optional.empty();
    }

    /** Returns how many of a type can be had at once now: all {@code total} of them unless some are down. */
    int available(String type, int total) {
        int fits = 0;
        int tooMany = total + 1;
        for (int count = total; count > fits; count = (fits + tooMany) >>> 1) {
            Jobspec jobspec = Jobspec.ofShape("slot=" + count + "/" + type).withDuration(1);
            if (scheduler.match(jobspec) instanceof Outcome.Granted) {
                fits = count;
            } else {
                tooMany = count;
            }
        }
        return fits;
    }

    MatchCost cost() {
        return new MatchCost(
                latencies.count(), visits, gaveUp, latencies.percentileMicros(0.5), latencies.percentileMicros(0.99));
    }

    private Outcome measured(SimJob job, BiFunction<Scheduler, Jobspec, Outcome> match) {
        if (now() + job.estimate() >= Durations.END_OF_TIME) {
            throw new InputException(
                    "job " + InputException.quote(job.id()) + " would run beyond the limit of 100 simulated years");
        }
        Jobspec jobspec = job.jobspec();
        long visitsBefore = scheduler.visits();
        long began = System.nanoTime();
        Outcome outcome = match.apply(scheduler, jobspec);
        latencies.add(System.nanoTime() - began);
        visits += scheduler.visits() - visitsBefore;
        gaveUp += outcome instanceof Outcome.GaveUp ? 1 : 0;
        return outcome;
    }

    private static long keep(SimJob job, Outcome outcome) {
        if (outcome instanceof Outcome.Granted granted) {
            job.allocation = granted.allocation();
            return granted.allocation().start();
        }
        return QueuedJob.UNRESERVED;
    }
}
