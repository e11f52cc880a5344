package dev.allot.queue.stage;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.PriorityRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** The third stage: keeps the waiting line in order of the site's priorities. */
public final class Ordering {
    private final PriorityRule rule;
    private final PreemptionRule preemption;
    private final WaitingLine line;
    /** By QOS, the last waiting job that goes before its jobs. */
    private final Map<String, Ticket> lastPreemptors = new HashMap<>();

    private boolean hasPreemptors;
    private long nextReview = Long.MIN_VALUE;

    /** What became of the line. */
    public enum Change {
        NONE,
        /** Jobs joined it at the back. */
        LENGTHENED,
        /** Jobs may have passed one another. */
        REORDERED
    }

    public Ordering(PriorityRule rule, PreemptionRule preemption, WaitingLine line) {
        this.preemption = preemption;
        this.rule = rule;
        this.line = line;
    }

    /** Reviews the priorities if that is due, and puts newly eligible jobs in their places. */
    public Change arrange(List<Ticket> eligible, long now) {
        boolean reordered = false;
        boolean reviews = now >= nextReview;
        if (reviews) {
            reordered = line.reorder(job -> rule.priority(job, now));
            nextReview = rule.nextReview(now);
        }
        for (Ticket job : eligible) {
            reordered |= line.add(job, rule.rank(job), rule.priority(job, now));
            hasPreemptors |= preemption.level(job) > 0;
        }
        if (hasPreemptors && (reviews || !eligible.isEmpty() || isStale())) {
            reordered |= keepVictimsBehind();
        }
        return reordered ? Change.REORDERED : eligible.isEmpty() ? Change.NONE : Change.LENGTHENED;
    }

    /** Preemption orders only a job and one that it may preempt. Where that goes against priority, the victim drops back. */
    private boolean keepVictimsBehind() {
        BinaryOperator<Ticket> later = BinaryOperator.maxBy(Ticket.BY_PRIORITY);
        Map<String, Ticket> lastOfQos = new HashMap<>();
        line.forEach(job -> lastOfQos.merge(job.qos(), job, later));
        List<Ticket> lasts = new ArrayList<>(lastOfQos.values());
        lasts.sort(Comparator.comparingInt(preemption::level).reversed());
        lastPreemptors.clear();
        for (Ticket victim : lasts) {
            for (Ticket other : lasts) {
                if (preemption.goesBefore(other, victim)) {
                    lastPreemptors.merge(
                            victim.qos(), later.apply(other, lastPreemptors.getOrDefault(other.qos(), other)), later);
                }
            }
        }
        return line.keepBehind(job -> lastPreemptors.getOrDefault(job.qos(), job), preemption::level);
    }

    /** Returns whether jobs may be kept behind one that has left. */
    public boolean isStale() {
        return !lastPreemptors.isEmpty() && !lastPreemptors.values().stream().allMatch(line::contains);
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
