package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.job.RequestKind;
import dev.allot.queue.site.SiteRules;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Site;
import dev.allot.site.machine.NodeCounts;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Marks the jobs that ran although their site, as its files have it, refuses them: an administrator let them, or the
 * rule is younger than they are. A bound that a study sets is no part of that, and holds for the other jobs.
 */
final class Exemptions implements UnaryOperator<TraceJob> {
    private final TraceBuilder trace;
    private final @Nullable SiteRules rules;
    private final IdentityHashMap<Request, List<RequestKind>> kinds = new IdentityHashMap<>();
    private final Map<List<Object>, Optional<String>> refusals = new HashMap<>();

    Exemptions(TraceBuilder trace) {
        this.trace = trace;
        Site site = trace.context().siteAsItIs();
        NodeCounts machine = site.isGiven() ? trace.context().machine().get() : null;
        rules = machine == null ? null : new SiteRules(site, machine, new SiteRules.Needs(false, false, List.of()));
    }

    @Override
    public TraceJob apply(TraceJob job) {
        if (rules == null || job.runTime() == 0) {
            return job;
        }
        JobTerms terms = job.terms();
        Optional<String> refusal = refusals.computeIfAbsent(
                List.of(
                        job.request().index(),
                        job.estimate(),
                        job.user(),
                        terms.account(),
                        terms.qos(),
                        terms.queues()),
                same -> refusal(job, requireNonNull(rules)));
        refusal.ifPresent(reason -> trace.adjust("admitted as in the log, although " + reason));
        return refusal.isEmpty() ? job : job.under(trace.shared(terms.exempted()), job.course());
    }

    /** Limits count what a job asked for, and then what it is given. */
    private Optional<String> refusal(TraceJob job, SiteRules site) {
        List<RequestKind> askedAndHeld = kinds.computeIfAbsent(
                job.request(),
                request -> List.of(request.newKind(), new RequestKind(request.jobspec(), request.tasks(), null)));
        return askedAndHeld.stream()
                .filter(kind -> site.refusal(
                                job.submission(0, 0, kind, job.terms().exempted()))
                        .isEmpty())
                .flatMap(kind -> site.refusal(job.submission(0, 0, kind, job.terms())).stream())
                .findFirst();
    }
}
