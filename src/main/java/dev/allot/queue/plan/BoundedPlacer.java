package dev.allot.queue.plan;

import dev.allot.Bounds;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Books the jobs that the matcher cannot place by itself: those kept off some nodes at times, and those in parts. */
final class BoundedPlacer {
    /** Parts that each fit, but never side by side, would be tried for ever. */
    private static final int MOST_TIMES_TRIED = 64;

    private final Scheduler scheduler;
    private final AccessRule access;
    private final Placer placer;

    BoundedPlacer(Scheduler scheduler, AccessRule access, Placer placer) {
        this.scheduler = scheduler;
        this.access = access;
        this.placer = placer;
    }

    boolean isNeededFor(Ticket job) {
        return job.parts().size() > 1 || !access.equals(AccessRule.ANY_NODE);
    }

    /** Books all the parts from the first time within bounds that suits them, and returns that or {@code UNRESERVED}. */
    long book(Ticket job, Bounds bounds) {
        List<Ticket> parts = new ArrayList<>(job.parts());
        long start = bounds.from();
        for (int tried = 0;
                tried < MOST_TIMES_TRIED && start <= bounds.until() && start != QueuedJob.UNRESERVED;
                tried++) {
            long next = bookAt(job, parts, start, bounds);
            if (next != start && parts.size() > 1) {
                // One part may have taken the only nodes that suit another.
                Collections.reverse(parts);
                next = Math.min(next, bookAt(job, parts, start, bounds));
                Collections.reverse(parts);
            }
            if (next == start) {
                return start;
            }
            start = next;
        }
        return QueuedJob.UNRESERVED;
    }

    /** Returns the start if every part was booked then, else the next that is worth trying. */
    private long bookAt(Ticket job, List<Ticket> parts, long start, Bounds bounds) {
        for (Ticket part : parts) {
            long earliest = bookEarliest(part, start, bounds);
            if (earliest != start) {
                placer.release(job);
                return earliest;
            }
        }
        return start;
    }

    private long bookEarliest(Ticket part, long from, Bounds bounds) {
        for (long start = from; ; ) {
            AccessRule.Access allowed = access.at(part, start);
            Bounds span = new Bounds(allowed.among(bounds.nodes()), start, Math.min(bounds.until(), allowed.until()));
            long booked = Placer.keep(part, placer.measured(part, (on, jobspec) -> on.allocateWithin(jobspec, span)));
            if (booked != QueuedJob.UNRESERVED || span.until() == bounds.until()) {
                return booked;
            }
            start = span.until() + 1;
        }
    }

    /** Returns the bounds of a start now on some nodes, or with null on any. */
    Bounds now(Ticket job, @Nullable BitSet nodes) {
        long now = scheduler.now();
        return new Bounds(access.at(job, now).among(nodes), now, now);
    }

    /** Says what keeps a job back, given any shortage of its first part. A reservation is named if it alone would. */
    Optional<String> refusal(Ticket job, Optional<String> shortage) {
        long now = scheduler.now();
        AccessRule.Access allowed = access.at(job, now);
        Bounds beside = new Bounds(allowed.nodes(), now, shortage.isPresent() ? Long.MAX_VALUE : now);
        if (allowed.nodes() != null && !(scheduler.matchWithin(job.jobspec(), beside) instanceof Outcome.Granted)) {
            return Optional.of(allowed.reason());
        }
        if (shortage.isPresent()) {
            return shortage;
        }
        return job.parts().stream()
                .skip(1)
                .flatMap(part ->
                        scheduler.explainBriefly(part.jobspec()).map(why -> "part " + part.id() + " " + why).stream())
                .findFirst();
    }
}
