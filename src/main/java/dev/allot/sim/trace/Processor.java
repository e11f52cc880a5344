package dev.allot.sim.trace;

/** What a processor in a log stands for in the graph. */
public enum Processor {
    CORE,
    NODE,
    /** A hardware thread. Jobs are given whole cores. */
    THREAD
}
