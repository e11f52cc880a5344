package dev.allot.sim.trace;

/** Reads one trace format, a line at a time. Faults need no place: the caller adds the line's. */
interface TraceFormat {
    /** Takes the next line that is not blank. */
    void accept(String line);

    /** Returns the trace, after the last line. */
    Trace finish();
}
