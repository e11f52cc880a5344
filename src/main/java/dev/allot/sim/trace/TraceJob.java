package dev.allot.sim.trace;

/**
 * One job of a trace. Times are seconds.
 *
 * @param name empty if the trace gives none, as is {@code user}
 * @param runTime at least 1 and at most the estimate, at which a job is killed
 */
public record TraceJob(
        String id, String name, String user, long submit, long runTime, long estimate, Request request) {}
