package dev.allot.queue;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.rule.PriorityRule;

/**
 * A site's priorities, which can be reviewed less often far in the future. A month of reviews every five minutes is most
 * of the work of forecasting a long queue, and decides nothing that a forecast can know.
 */
final class SparseReviews implements PriorityRule {
    private static final int LONG_LINE = 1000;

    /** A review is put off by at most one part in this many of the time that has been looked ahead. */
    private static final int PARTS = 250;

    private final PriorityRule rule;
    private final WaitingLine line;
    private long present = Long.MAX_VALUE;

    SparseReviews(PriorityRule rule, WaitingLine line) {
        this.rule = rule;
        this.line = line;
    }

    /** Until this is called, every review is made. */
    void lookAheadFrom(long time) {
        present = time;
    }

    @Override
    public long rank(Ticket job) {
        return rule.rank(job);
    }

    @Override
    public long priority(Ticket job, long now) {
        return rule.priority(job, now);
    }

    @Override
    public long nextReview(long now) {
        return rule.nextReview(now > present && line.size() > LONG_LINE ? now + (now - present) / PARTS : now);
    }
}
