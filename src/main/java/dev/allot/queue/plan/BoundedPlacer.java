package dev.allot.queue.plan;

import static java.util.Objects.requireNonNull;

import dev.allot.Allocation;
import dev.allot.Bounds;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Footprint;
import dev.allot.sim.queue.QueuedJob;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Books the jobs that the matcher cannot place by itself: those kept off some nodes at times or to one fabric, and those in parts. */
final class BoundedPlacer {
    private final Scheduler scheduler;
    private final AccessRule access;
    private final List<BitSet> fabrics;
    private final Placer placer;

    boolean heedsAccess;

    BoundedPlacer(Scheduler scheduler, QueueRules rules, Placer placer) {
        this.scheduler = scheduler;
        this.placer = placer;
        access = rules.access();
        fabrics = rules.fabrics();
    }

    boolean isNeededFor(Ticket job) {
        return job.parts().size() > 1 || heedsAccess || !fabrics.isEmpty();
    }

    /** Books all the parts from the first time within bounds that suits them, and returns that or {@code UNRESERVED}. */
    long book(Ticket job, Bounds bounds) {
        if (bounds.from() > bounds.until() || bounds.from() == QueuedJob.UNRESERVED) {
            return QueuedJob.UNRESERVED;
        }
        return job.parts().size() == 1 ? bookPart(job, bounds) : new PartsPlacer(job, bounds, this, placer).book();
    }

    /** Does the same for one part. */
    long bookPart(Ticket part, Bounds bounds) {
        for (long start = bounds.from(); ; ) {
            AccessRule.Access allowed = access.at(part, start);
            Bounds span = new Bounds(allowed.among(bounds.nodes()), start, Math.min(bounds.until(), allowed.until()));
            long booked = allocate(part, span);
            if (booked != QueuedJob.UNRESERVED && spansFabrics(requireNonNull(part.allocation()))) {
                placer.releasePart(part);
                booked = byFabric(span)
                        .flatMap(within ->
                                ask(part, within, List.of()).map(fit -> Map.entry(fit.start(), within)).stream())
                        .min(Map.Entry.comparingByKey())
                        .map(earliest -> allocate(part, earliest.getValue()))
                        .orElse(QueuedJob.UNRESERVED);
            }
            if (booked != QueuedJob.UNRESERVED || span.until() == bounds.until()) {
                return booked;
            }
            start = span.until() + 1;
        }
    }

    private long allocate(Ticket part, Bounds bounds) {
        return Placer.keep(part, placer.measured(part, (on, jobspec) -> on.allocateWithin(jobspec, bounds)));
    }

    /** Returns what a part would be given within bounds and one fabric, if some bookings were not there. */
    Optional<Allocation> match(Ticket part, Bounds bounds, List<Long> absent) {
        Optional<Allocation> anywhere = ask(part, bounds, absent);
        return anywhere.filter(this::spansFabrics).isEmpty()
                ? anywhere
                : byFabric(bounds)
                        .flatMap(within -> ask(part, within, absent).stream())
                        .findFirst();
    }

    private Optional<Allocation> ask(Ticket part, Bounds bounds, List<Long> absent) {
        return placer.measured(part, (on, jobspec) -> on.matchWithout(jobspec, absent, bounds))
                        instanceof Outcome.Granted granted
                ? Optional.of(granted.allocation())
                : Optional.empty();
    }

    private boolean spansFabrics(Allocation allocation) {
        if (fabrics.isEmpty()) {
            return false;
        }
        BitSet nodes = new Footprint(allocation, placer.machine()).nodes();
        return fabrics.stream().noneMatch(fabric -> nodes.stream().allMatch(fabric::get));
    }

    private Stream<Bounds> byFabric(Bounds bounds) {
        return fabrics.stream()
                .map(fabric -> new Bounds(
                        new AccessRule.Access(fabric, 0, "").among(bounds.nodes()), bounds.from(), bounds.until()));
    }

    /** Returns whether a job would fit now without some bookings, each part on nodes of its own. Null is any nodes. */
    boolean fitsWithout(Ticket job, List<Long> absent, @Nullable BitSet nodes) {
        long now = scheduler.now();
        BitSet left = nodes;
        for (Ticket part : job.parts()) {
            Optional<Allocation> fit =
                    match(part, new Bounds(access.at(part, now).among(left), now, now), absent);
            if (fit.isEmpty()) {
                return false;
            }
            if (job.parts().size() > 1) {
                left = left == null ? placer.machine().select(Constraint.ALWAYS) : (BitSet) left.clone();
                left.andNot(new Footprint(fit.get(), placer.machine()).nodes());
            }
        }
        return true;
    }

    /** Returns why a request that the whole machine could hold can never run, if so. */
    Optional<String> rejection(Jobspec jobspec) {
        boolean fits = fabrics.isEmpty()
                || fabrics.stream()
                        .map(fabric -> jobspec.requiring(
                                Constraint.hosts(placer.machine().hosts(fabric))))
                        .anyMatch(within -> !(scheduler.satisfiable(within) instanceof Outcome.Unsatisfiable));
        return fits ? Optional.empty() : Optional.of("no switch joins enough nodes");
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
        if (!fabrics.isEmpty() && match(job, beside, List.of()).isEmpty()) {
            return Optional.of("no switch joins enough free nodes");
        }
        return job.parts().stream()
                .skip(1)
                .flatMap(part ->
                        scheduler.explainBriefly(part.jobspec()).map(why -> "part " + part.id() + " " + why).stream())
                .findFirst();
    }
}
