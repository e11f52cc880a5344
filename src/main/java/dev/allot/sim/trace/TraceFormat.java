package dev.allot.sim.trace;

/** Reads one trace format, a line at a time. Faults need no place: the caller adds the line's. */
public interface TraceFormat {
    /** What a summary says of jobs that state no time limit, and get their queue's. */
    String QUEUES_LIMIT = "the queue's time limit used as the estimate";

    /** Takes the next line that is neither blank nor a comment. */
    void accept(String line);

    default boolean isComment(String line) {
        return line.charAt(0) == '#';
    }

    /** Returns the trace, after the last line. */
    Trace finish();
}
