package dev.allot.queue.plan;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.Matcher;
import dev.allot.match.Verdict;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.Selection;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.sim.queue.QueuedJob;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Books the jobs that the matcher cannot place by itself: those kept off some nodes at times or to one fabric, and those in parts. */
final class BoundedPlacer {
    private final AccessRule access;
    private final List<BitSet> fabrics;
    private final Placer placer;
    private final Matcher matcher;
    boolean heedsAccess;

    BoundedPlacer(QueueRules rules, Placer placer) {
        this.placer = placer;
        matcher = placer.engine().matcher();
        access = rules.access();
        fabrics = rules.fabrics();
    }

    boolean isNeededFor(Ticket job) {
        return job.parts().size() > 1 || heedsAccess || !fabrics.isEmpty();
    }

    /** Books all the parts from the first time in a range that suits them, and returns that or {@code UNRESERVED}. */
    long book(Ticket job, StartRange range) {
        if (range.from() > range.until() || range.from() == QueuedJob.UNRESERVED) {
            return QueuedJob.UNRESERVED;
        }
        return job.parts().size() == 1 ? bookPart(job, range) : new PartsPlacer(job, range, this, placer).book();
    }

    /** Does the same for one part. */
    long bookPart(Ticket part, StartRange range) {
        for (long start = range.from(); ; ) {
            AccessRule.Access allowed = access.at(part, start);
            long until = Math.min(range.until(), allowed.until());
            Optional<Selection> fit = find(part, range.between(start, until).among(allowed.nodes()));
            if (fit.isPresent() || until == range.until()) {
                return fit.map(selection -> placer.book(part, selection)).orElse(QueuedJob.UNRESERVED);
            }
            start = until + 1;
        }
    }

    /** Returns the earliest that a part would be given in a range and on one fabric. */
    Optional<Selection> find(Ticket part, StartRange range) {
        Optional<Selection> anywhere = ask(part, range);
        return anywhere.isEmpty() || isOnOneFabric(part, anywhere.get())
                ? anywhere
                : fabrics.stream()
                        .flatMap(fabric -> ask(part, range.among(fabric)).stream())
                        .min(Comparator.comparingLong(Selection::start));
    }

    private Optional<Selection> ask(Ticket part, StartRange range) {
        Verdict verdict = placer.measured(
                part,
                (request, duration) ->
                        matcher.within(request.among(range.nodes()), duration, range.from(), range.until()));
        return verdict instanceof Verdict.Fits fits ? Optional.of(fits.selection()) : Optional.empty();
    }

    private boolean isOnOneFabric(Ticket part, Selection selection) {
        if (fabrics.isEmpty()) {
            return true;
        }
        BitSet nodes = placer.nodesOf(part, selection);
        return fabrics.stream().anyMatch(fabric -> nodes.stream().allMatch(fabric::get));
    }

    /** Returns whether a job would fit now, each part on nodes of its own. Null is any nodes. */
    boolean fitsNow(Ticket job, @Nullable BitSet nodes) {
        long now = placer.now();
        BitSet left = nodes;
        for (Ticket part : job.parts()) {
            Optional<Selection> fit = find(
                    part, StartRange.at(now, left).among(access.at(part, now).nodes()));
            if (fit.isEmpty()) {
                return false;
            }
            if (job.parts().size() > 1) {
                left = left == null ? placer.machine().select(Constraint.ALWAYS) : (BitSet) left.clone();
                left.andNot(placer.nodesOf(part, fit.get()));
            }
        }
        return true;
    }

    /** Returns why a request that the whole machine could hold can never run, or else the empty string. */
    String rejection(CompiledRequest request) {
        return fabrics.isEmpty() || fabrics.stream().anyMatch(fabric -> !matcher.isUnsatisfiable(request.among(fabric)))
                ? ""
                : "no switch joins enough nodes";
    }

    /** Says what keeps a job back, given any shortage of its first part. A reservation is named if it alone would. */
    Optional<String> refusal(Ticket job, Optional<String> shortage) {
        long now = placer.now();
        AccessRule.Access allowed = access.at(job, now);
        CompiledRequest beside = placer.request(job).among(allowed.nodes());
        long until = shortage.isPresent() ? Long.MAX_VALUE : now;
        if (allowed.nodes() != null && !(matcher.within(beside, job.estimate(), now, until) instanceof Verdict.Fits)) {
            return Optional.of(allowed.reason());
        }
        if (shortage.isPresent()) {
            return shortage;
        }
        if (!fabrics.isEmpty() && find(job, StartRange.at(now, allowed.nodes())).isEmpty()) {
            return Optional.of("no switch joins enough free nodes");
        }
        return job.parts().stream()
                .skip(1)
                .flatMap(part -> placer.shortage(part).map(why -> "part " + part.id() + " " + why).stream())
                .findFirst();
    }
}
