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

    /** Submits the jobs at these places, which are those of one moment. */
    List<Ticket> submit(List<Integer> places, Dispatcher queue) {
        List<Ticket> tickets = new ArrayList<>(places.size());
        Map<String, List<Integer>> groups = site == null
                ? Map.of()
                : places.stream()
                        .collect(Collectors.groupingBy(
                                place -> jobs.get(place).terms().group()));
        for (int place : places) {
            String group = jobs.get(place).terms().group();
            List<Integer> parts = group.isEmpty() ? List.of() : requireNonNull(groups.get(group));
            if (parts.isEmpty()) {
                tickets.add(submit(first(place), queue));
            } else if (parts.get(0) == place) {
                tickets.add(submitInParts(parts.stream().map(this::first), queue));
            }
        }
        return tickets;
    }

    /** Returns a job that was running already, in the queue that it runs in. */
    Submission running(int place) {
        List<Submission> entries = site == null ? List.of(first(place)) : site.entries(first(place));
        return entries.stream()
                .filter(entry -> entry.membership()
                        .queue()
                        .name()
                        .equals(jobs.get(place).labels().queue()))
                .findFirst()
                .orElse(entries.get(0));
    }

    /** One that was running already asks for what is left of its estimate. */
    private Submission first(int place) {
        TraceJob job = jobs.get(place);
        TraceJob rest =
                job.wasRunning() ? job.lasting(job.runTime(), Math.max(1, job.estimate() - job.ranBefore())) : job;
        return rest.submission(place, job.submitted(), kinds.get(job.request().index()), job.terms());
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
        TraceJob least = jobs.get((int) job.number());
        if (least.course().sizes().isEmpty()) {
            return site == null ? queue.submitted(job) : queue.submittedToAny(site.entries(job));
        }
        return queue.submittedInSizes(least.course().sizes().stream()
                .map(size -> least.at(size)
                        .submission(
                                (int) job.number(),
                                job.time(),
                                kinds.get(size.request().index()),
                                job.terms()))
                .map(each -> site == null ? List.of(each) : site.entries(each))
                .toList());
    }

    /** Returns a job at the size that its ticket has. */
    TraceJob asMolded(Ticket ticket) {
        TraceJob job = jobs.get(Simulation.placeOf(ticket));
        return job.course().sizes().isEmpty()
                ? job
                : job.at(job.course().sizes().get(ticket.size()));
    }

    private Submission submission(int place, long time, JobTerms terms) {
        TraceJob job = jobs.get(place);
        return job.submission(place, time, kinds.get(job.request().index()), terms);
    }
}
