package dev.allot.sim.trace;

/** Reads one trace format, a line at a time. Faults need no place: the caller adds the line's. */
public interface TraceFormat {
    /** Takes the next line that is neither blank nor a comment. */
    void accept(String line);

    default boolean isComment(String line) {
        return line.charAt(0) == '#';
    }

    /** Returns the trace, after the last line. */
    Trace finish();
}
