package dev.allot.sim.queue;

import dev.allot.jobspec.Jobspec;

/** What a scheduler may know of a job; its real run time is hidden. Times are seconds on the trace's clock. */
public interface QueuedJob {
    /** The start of a job that holds no reservation. */
    long UNRESERVED = Long.MAX_VALUE;

    /** Returns the job's id in the trace. */
    String id();

    /** Returns who submitted the job, or the empty string. */
    String user();

    /** Returns when the job was submitted. */
    long submitTime();

    /** Returns the seconds the job asked for, after which it is killed. */
    long estimate();

    /** Returns what the job asks for, with its estimate as the duration. */
    Jobspec jobspec();

    /** Returns when the job's reservation starts, or {@link #UNRESERVED}. */
    long reservedStart();
}
