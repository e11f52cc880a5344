package dev.allot.queue.stage;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.rule.PriorityRule;
import java.util.List;

/** The third stage: keeps the waiting line in order of the site's priorities. */
public final class Ordering {
    private final PriorityRule rule;
    private final WaitingLine line;
    private long nextReview = Long.MIN_VALUE;

    /** What became of the line. */
    public enum Change {
        NONE,
        /** Jobs joined it at the back. */
        LENGTHENED,
        /** Jobs may have passed one another. */
        REORDERED
    }

    public Ordering(PriorityRule rule, WaitingLine line) {
        this.rule = rule;
        this.line = line;
    }

    /** Reviews the priorities if that is due, and puts newly eligible jobs in their places. */
    public Change arrange(List<Ticket> eligible, long now) {
        boolean reordered = false;
        if (now >= nextReview) {
            reordered = line.reorder(job -> rule.priority(job, now));
            nextReview = rule.nextReview(now);
        }
        for (Ticket job : eligible) {
            reordered |= line.add(job, rule.rank(job), rule.priority(job, now));
        }
        return reordered ? Change.REORDERED : eligible.isEmpty() ? Change.NONE : Change.LENGTHENED;
    }

    /** Has the next pass review the priorities. */
    public void reviewSoon() {
        nextReview = Long.MIN_VALUE;
    }

    /** Returns when the next review is due, or {@link Long#MAX_VALUE} if no job waits for it. */
    public long nextReview() {
        return line.first() == null ? Long.MAX_VALUE : nextReview;
    }
}
