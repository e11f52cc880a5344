package dev.allot.sim;

import dev.allot.engine.Grant;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.Ending;

/** One run of a job, from its start to its end. */
final class JobRun implements Comparable<JobRun> {
    final Ticket job;
    final Grant grant;
    final Accounts.Started started;

    /** How many runs began before it. */
    private final long order;

    long end;
    Ending ending;
    boolean isPreempted;

    JobRun(Ticket job, Grant grant, Accounts.Started started, long order, Ending ending) {
        this.job = job;
        this.grant = grant;
        this.started = started;
        this.order = order;
        this.ending = ending;
        end = grant.start() + started.runTime();
    }

    int place() {
        return Simulation.placeOf(job);
    }

    @Override
    public int compareTo(JobRun other) {
        return end != other.end ? Long.compare(end, other.end) : Long.compare(order, other.order);
    }
}
