package dev.allot.queue.plan;

import dev.allot.match.state.Selection;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.sim.queue.QueuedJob;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses the size of a moldable job: the one that would end soonest by its estimate, and of those that end together the least.
 * A job without a booking stands at its least size, so that no pass depends on what an earlier one tried.
 */
final class Molder {
    private final Placer placer;
    private final BoundedPlacer bounded;
    private final QueueRules rules;

    Molder(Placer placer, BoundedPlacer bounded, QueueRules rules) {
        this.placer = placer;
        this.bounded = bounded;
        this.rules = rules;
    }

    /** Gives a job its best size among those that can start in a range, and returns the start of that or {@code UNRESERVED}. */
    long mold(Ticket job, StartRange range) {
        int best = job.sizes().firstKey();
        long bestStart = QueuedJob.UNRESERVED;
        long bestEnd = Durations.END_OF_TIME;
        // The shortest go first, so that their ends bound the searches for the rest.
        for (Map.Entry<Integer, Submission> size : job.sizes().entrySet().stream()
                .sorted(Comparator.comparingLong(each -> each.getValue().estimate()))
                .toList()) {
            job.mold(size.getKey());
            long latest = Math.min(range.until(), bestEnd - job.estimate() - (size.getKey() < best ? 0 : 1));
            Optional<Selection> fit =
                    latest < range.from() || rules.limits().exceeded(job, LimitRule.Measure.LEAST) != null
                            ? Optional.empty()
                            : bounded.findAllowed(job, range.between(range.from(), latest));
            if (fit.isPresent()) {
                best = size.getKey();
                bestStart = fit.get().start();
                bestEnd = bestStart + job.estimate();
            }
        }
        job.mold(best);
        return bestStart;
    }

    /** Gives a job its best size, and returns whether that starts now. One that may preempt takes what room there is. */
    boolean moldToStart(Ticket job) {
        long now = placer.now();
        if (mold(job, StartRange.at(now, null)) != now) {
            return false;
        }
        boolean startsNow =
                rules.preemption().mayPreempt(job) || mold(job, new StartRange(null, now, Long.MAX_VALUE)) == now;
        if (!startsNow) {
            job.setHeldBy("a size that ends sooner");
        }
        return startsNow;
    }

    static void unmold(Ticket job) {
        if (job.isMoldable() && job.grant() == null && !job.hasStarted()) {
            job.mold(job.sizes().firstKey());
        }
    }
}
