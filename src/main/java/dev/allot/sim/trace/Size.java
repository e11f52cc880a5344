package dev.allot.sim.trace;

/**
 * One size that a moldable job may take.
 *
 * @param pace its run time and estimate, as a multiple of those at the job's least size
 */
public record Size(Request request, double pace) {
    /** Returns a time at this size, given that at the least. */
    public long scale(long seconds) {
        return seconds == 0 ? 0 : Math.max(1, Math.round(seconds * pace));
    }
}
