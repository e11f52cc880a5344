package dev.allot.queue.job;

import dev.allot.jobspec.Jobspec;

/** What jobs ask for, apart from time. Jobs that share one share what a queue learns of it, so it serves one queue. */
public final class RequestKind {
    private final Jobspec jobspec;
    private final PlainUnits units;

    public RequestKind(Jobspec jobspec) {
        this.jobspec = jobspec;
        units = PlainUnits.of(jobspec);
    }

    public Jobspec lasting(long seconds) {
        return jobspec.withDuration(seconds);
    }

    public PlainUnits units() {
        return units;
    }
}
