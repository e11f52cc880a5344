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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands the jobs of a trace to the queue, under its site's rules if it has any. A job's number is its place. */
final class Submitter {
    private final List<RequestKind> kinds;
    private final List<TraceJob> jobs;
    private final @Nullable SiteRules site;
    /** For each job in parts that is being preempted: by place, whether a part has ended. */
    private final Map<List<Ticket>, Map<Integer, Boolean>> leavingParts = new HashMap<>();

    Submitter(Machine machine, Trace trace) {
        jobs = trace.jobs();
        kinds = trace.requests().stream().map(Request::newKind).toList();
        site = trace.hasRules() ? new SiteRules(trace.site(), machine.inventory(), needsOf(trace)) : null;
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
                tickets.add(submitInParts(
                        parts.stream()
                                .map(part -> submission(
                                        part, job.submit(), jobs.get(part).terms())),
                        queue));
            }
        }
        return tickets;
    }

    /** Hears that a running job has been preempted, and will come back. */
    void willRequeue(Ticket job) {
        if (job.siblings().size() > 1) {
            leavingParts
                    .computeIfAbsent(job.siblings(), same -> new TreeMap<>())
                    .put(Simulation.placeOf(job), false);
        }
    }

    /** Submits a job that has run before; a part, once the others have ended too. It waits only for the site's pause. */
    void requeue(Ticket job, long now, Dispatcher queue) {
        long begin = now + rules().site().jobs().requeueDelay();
        IntFunction<Submission> again =
                place -> submission(place, now, jobs.get(place).terms().waitingFor(begin, List.of()));
        Map<Integer, Boolean> parts = leavingParts.get(job.siblings());
        if (parts == null) {
            submit(again.apply(Simulation.placeOf(job)), queue);
            return;
        }
        parts.put(Simulation.placeOf(job), true);
        if (!parts.containsValue(false)) {
            leavingParts.remove(job.siblings());
            submitInParts(parts.keySet().stream().map(again::apply), queue);
        }
    }

    private Ticket submitInParts(Stream<Submission> parts, Dispatcher queue) {
        return queue.submittedInParts(
                parts.map(part -> requireNonNull(site).entries(part).get(0)).toList());
    }

    private Ticket submit(Submission job, Dispatcher queue) {
        return site == null ? queue.submitted(job) : queue.submittedToAny(site.entries(job));
    }

    private Submission submission(int place, long time, JobTerms terms) {
        TraceJob job = jobs.get(place);
        return job.submission(place, time, kinds.get(job.request().index()), terms);
    }
}
