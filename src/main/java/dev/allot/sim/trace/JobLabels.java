package dev.allot.sim.trace;

/** The account and the queue that a trace names for a job, by which reports group it. Either may be empty. */
public record JobLabels(String account, String queue) {}
