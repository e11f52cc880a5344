package dev.allot.queue.plan;

import dev.allot.engine.Footprint;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.Matcher;
import dev.allot.match.Verdict;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.Selection;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.site.Partition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Books the jobs that the matcher cannot place by itself: those kept off some nodes or cores at times, or to nodes that belong together, and those in parts. */
final class BoundedPlacer {
    private final AccessRule access;
    private final TaskPlacer tasks;
    private final Placer placer;
    private final Matcher matcher;
    boolean heedsAccess;

    BoundedPlacer(AccessRule access, Placer placer, TaskPlacer tasks) {
        this.placer = placer;
        matcher = placer.engine().matcher();
        this.access = access;
        this.tasks = tasks;
    }

    boolean isNeededFor(Ticket job) {
        return job.parts().size() > 1 || heedsAccess || isRuled(job);
    }

    boolean isRuled(Ticket job) {
        return tasks.choice.binds(job.membership().queue(), job.kind().grouping()) || tasks.caps.binds(job);
    }

    /** Returns whether caps are all that the job needs this for. They only fall as others book, so a refusal stands as any other. */
    boolean isOnlyCapped(Ticket job) {
        return job.parts().size() == 1
                && !heedsAccess
                && !tasks.choice.binds(job.membership().queue(), job.kind().grouping());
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
        return findAllowed(part, range)
                .map(selection -> placer.book(part, selection))
                .orElse(QueuedJob.UNRESERVED);
    }

    /** Returns the earliest that a part would be given in a range, outside the advance reservations that it may not use. */
    Optional<Selection> findAllowed(Ticket part, StartRange range) {
        for (long start = range.from(); ; ) {
            AccessRule.Access allowed = access.at(part, start);
            long until = Math.min(range.until(), allowed.until());
            Optional<Selection> fit = find(part, range.between(start, until).among(allowed.nodes()));
            if (fit.isPresent() || until == range.until()) {
                return fit;
            }
            start = until + 1;
        }
    }

    /**
     * Returns the earliest that a part would be given in a range. The matcher's choice stands unless it breaks a rule. It then bounds
     * the start.
     */
    Optional<Selection> find(Ticket part, StartRange range) {
        Partition queue = part.membership().queue();
        TaskGauges gauges = tasks.tasksOf(part);
        boolean goesByTasks = gauges != null
                && (tasks.choice.needsTasks(queue, part.kind().grouping())
                        || queue.sharing().jobsPerCore() > 1);
        Optional<Selection> first = goesByTasks ? ask(part, range) : inOneDomain(part, range);
        if (first.isEmpty()
                || (!goesByTasks
                        && (!tasks.caps.mayCap(part)
                                || overCaps(
                                                part,
                                                first.get(),
                                                tasks.caps.of(part, first.get().start()))
                                        .isEmpty()))) {
            return first;
        }
        StartRange rest = range.between(first.get().start(), range.until());
        return gauges != null ? tasks.find(part, gauges, rest) : underCaps(part, rest);
    }

    /** A jobspec cannot take less of some nodes, so it keeps off those of which it would take too much. */
    private Optional<Selection> underCaps(Ticket part, StartRange range) {
        for (long start = range.from(); start <= range.until() && start < Durations.END_OF_TIME; ) {
            CoreCaps.Window caps = tasks.caps.of(part, start);
            BitSet left = placer.machine().select(Constraint.ALWAYS);
            Optional<Selection> fit = inOneDomain(part, range.between(start, start));
            while (fit.isPresent()) {
                BitSet over = overCaps(part, fit.get(), caps);
                if (over.isEmpty()) {
                    return fit;
                }
                left.andNot(over);
                fit = inOneDomain(part, range.between(start, start).among(left));
            }
            start = Math.min(caps.nextChange, tasks.nextEnd(start));
        }
        return Optional.empty();
    }

    /** Returns the nodes of which a choice takes more than the job may have. */
    private BitSet overCaps(Ticket part, Selection selection, CoreCaps.Window caps) {
        BitSet over = new BitSet(0);
        for (Footprint.Share share : placer.footprintOf(part, selection).shares()) {
            for (int node = share.first(); node < share.end(); node++) {
                long cores = share.whole() ? placer.machine().build(node).cores() : Math.max(1, share.cores());
                over.set(node, cores > caps.cap(node, share.whole(), false));
            }
        }
        return over;
    }

    private Optional<Selection> inOneDomain(Ticket part, StartRange range) {
        Optional<Selection> anywhere = ask(part, range);
        List<BitSet> domains = anywhere.isEmpty() ? List.of() : domainsOf(part);
        if (domains.isEmpty()) {
            return anywhere;
        }
        BitSet nodes = placer.nodesOf(part, anywhere.orElseThrow());
        return domains.stream().anyMatch(domain -> nodes.stream().allMatch(domain::get))
                ? anywhere
                : domains.stream()
                        .flatMap(domain -> ask(part, range.among(domain)).stream())
                        .min(Comparator.comparingLong(Selection::start));
    }

    private List<BitSet> domainsOf(Ticket part) {
        return tasks.choice.domains(
                part.membership().queue(), part.kind().least(placer.machine()).nodes());
    }

    private Optional<Selection> ask(Ticket part, StartRange range) {
        Verdict verdict = placer.measured(
                part,
                (request, duration) ->
                        matcher.within(request.among(range.nodes()), duration, range.from(), range.until()));
        return verdict instanceof Verdict.Fits fits ? Optional.of(fits.selection()) : Optional.empty();
    }

    /** Returns what each part of a job would be given now, on nodes of its own; nothing if one does not fit. Null is any nodes. */
    List<Footprint> footprintsNow(Ticket job, @Nullable BitSet nodes) {
        List<Footprint> given = new ArrayList<>();
        long now = placer.now();
        BitSet left = nodes;
        for (Ticket part : job.parts()) {
            Optional<Selection> fit = find(
                    part, StartRange.at(now, left).among(access.at(part, now).nodes()));
            if (fit.isEmpty()) {
                return List.of();
            }
            Footprint footprint = placer.footprintOf(part, fit.get());
            given.add(footprint);
            if (job.parts().size() > 1) {
                left = left == null ? placer.machine().select(Constraint.ALWAYS) : (BitSet) left.clone();
                left.andNot(footprint.nodes());
            }
        }
        return given;
    }

    /** Returns why a request that the whole machine could hold can never run, or else the empty string. */
    String rejection(Ticket job) {
        if (!isRuled(job)) {
            return "";
        }
        Partition queue = job.membership().queue();
        TaskGauges gauges = tasks.tasksOf(job);
        CompiledRequest request = placer.request(job);
        List<BitSet> domains = domainsOf(job);
        boolean fits = gauges != null
                ? tasks.choice.fitsWhenIdle(
                        gauges.request,
                        queue,
                        request.filter().select(placer.machine().select(Constraint.ALWAYS)))
                : domains.isEmpty()
                        || domains.stream().anyMatch(domain -> !matcher.isUnsatisfiable(request.among(domain)));
        return fits ? "" : tasks.choice.rejection(queue, job.kind().grouping());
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
        boolean binds = tasks.choice.binds(job.membership().queue(), job.kind().grouping());
        if ((binds || tasks.caps.mayCap(job))
                && find(job, StartRange.at(now, allowed.nodes())).isEmpty()) {
            return binds
                    ? Optional.of(tasks.choice.lack(
                            job.membership().queue(), job.kind().grouping(), "free "))
                    : tasks.lastCap().or(() -> Optional.of("the cores that it may have of a node"));
        }
        return job.parts().stream()
                .skip(1)
                .flatMap(part -> placer.shortage(part).map(why -> "part " + part.id() + " " + why).stream())
                .findFirst();
    }
}
