package dev.allot.queue.job;

import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.Membership;

/**
 * All that the queue is told of a job; its real run time is no part of that.
 *
 * @param number the driver's name for it, by which jobs of equal priority are ordered
 * @param time when it was submitted
 * @param estimate the seconds that it asks for
 */
public record Submission(
        long number,
        String id,
        String name,
        String user,
        long time,
        long estimate,
        RequestKind kind,
        JobTerms terms,
        Membership membership) {
    /** Makes a job that states nothing else, and takes its turn by arrival. */
    public Submission(String id, long time, long estimate, RequestKind kind) {
        this(0, id, "", "", time, estimate, kind, JobTerms.NONE, Membership.NONE);
    }

    public Submission in(Membership other, RequestKind otherKind) {
        return new Submission(number, id, name, user, time, estimate, otherKind, terms, other);
    }
}
