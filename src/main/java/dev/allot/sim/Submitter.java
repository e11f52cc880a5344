package dev.allot.sim;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.Dispatcher;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.site.SiteRules;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Eviction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hands the jobs of a trace to the queue, under its site's rules if it has any. A job's number is its place. */
final class Submitter {
    private final List<RequestKind> kinds;
    private final List<TraceJob> jobs;
    private final @Nullable SiteRules site;

    Submitter(Machine machine, Trace trace) {
        jobs = trace.jobs();
        kinds = trace.requests().stream().map(Request::newKind).toList();
        site = trace.hasRules() ? new SiteRules(trace.site(), machine.counts(), needsOf(trace)) : null;
    }

    private static SiteRules.Needs needsOf(Trace trace) {
        return new SiteRules.Needs(
                trace.jobs().stream()
                        .anyMatch(job -> !job.terms().dependencies().isEmpty()),
                trace.jobs().stream().anyMatch(job -> job.terms().arrayLimit() > 0),
                trace.reservations());
    }

    QueueRules rules() {
        return site == null ? QueueRules.PLAIN : site.rules();
    }

    Eviction eviction(Ticket victim) {
        return requireNonNull(site).eviction(victim);
    }

    /** Submits the jobs at a half-open range of places, which are those of one moment. */
    List<Ticket> submit(int from, int to, Dispatcher queue) {
        List<Ticket> tickets = new ArrayList<>(to - from);
        Map<String, List<Integer>> groups = site == null
                ? Map.of()
                : IntStream.range(from, to)
                        .boxed()
                        .collect(Collectors.groupingBy(
                                place -> jobs.get(place).terms().group()));
        for (int place = from; place < to; place++) {
            TraceJob job = jobs.get(place);
            List<Integer> parts = job.terms().group().isEmpty()
                    ? List.of()
                    : requireNonNull(groups.get(job.terms().group()));
            if (parts.isEmpty()) {
                tickets.add(submit(submission(place, job.submit(), job.terms()), queue));
            } else if (parts.get(0) == place) {
                tickets.add(queue.submittedInParts(parts.stream()
                        .map(part -> requireNonNull(site)
                                .entries(submission(
                                        part, job.submit(), jobs.get(part).terms()))
                                .get(0))
                        .toList()));
            }
        }
        return tickets;
    }

    /** Submits a job that has run before. It has nothing left to wait for but the site's pause. */
    Ticket requeue(int place, long now, Dispatcher queue) {
        long begin = now + rules().site().jobs().requeueDelay();
        return submit(submission(place, now, jobs.get(place).terms().waitingFor(begin, List.of())), queue);
    }

    private Ticket submit(Submission job, Dispatcher queue) {
        return site == null ? queue.submitted(job) : queue.submittedToAny(site.entries(job));
    }

    private Submission submission(int place, long time, JobTerms terms) {
        TraceJob job = jobs.get(place);
        return job.submission(place, time, kinds.get(job.request().index()), terms);
    }

    /** Returns the kinds that the queue will be given. */
    Collection<RequestKind> kindsInQueues() {
        return site == null
                ? kinds
                : IntStream.range(0, jobs.size())
                        .mapToObj(place -> site.entries(
                                submission(place, 0, jobs.get(place).terms())))
                        .flatMap(List::stream)
                        .map(Submission::kind)
                        .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
