package dev.allot.sim;

import dev.allot.Allocation;
import dev.allot.jobspec.Jobspec;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.TraceJob;
import org.jspecify.annotations.Nullable;

/** A job's state in one simulation. */
final class SimJob implements QueuedJob {
    final TraceJob traced;

    /** Its place in submit order. */
    final int position;

    /** Its {@link PlainUnits#count}, which matters only where reservations hold an amount. */
    final int width;

    long reservedStart = UNRESERVED;
    long start = JobRecord.NEVER;

    /** Orders reservations by when they were last set, and then running jobs by when they started. */
    long sequence;

    /** What it holds or has reserved in the matcher's calendar. */
    @Nullable
    Allocation allocation;

    Placement placement = Placement.NONE;

    /** What it waited for, or why it was rejected. */
    String reason = "";

    SimJob(TraceJob traced, int position, int width) {
        this.traced = traced;
        this.position = position;
        this.width = width;
    }

    Request request() {
        return traced.request();
    }

    long end() {
        return start + traced.runTime();
    }

    @Override
    public String id() {
        return traced.id();
    }

    @Override
    public String user() {
        return traced.user();
    }

    @Override
    public long submitTime() {
        return traced.submit();
    }

    @Override
    public long estimate() {
        return traced.estimate();
    }

    @Override
    public Jobspec jobspec() {
        return request().jobspec().withDuration(estimate());
    }

    @Override
    public long reservedStart() {
        return reservedStart;
    }
}
