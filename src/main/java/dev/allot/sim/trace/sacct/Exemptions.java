package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.site.SiteRules;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Closure;
import dev.allot.site.Site;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Marks the jobs that ran although their site, as its files have it, refuses them: an administrator let them, or the
 * rule is younger than they are. A bound that a study sets is no part of that, and holds for the other jobs.
 */
final class Exemptions {
    private final TraceBuilder trace;
    private final Site site;
    private final Inventory machine;
    private final SiteRules rules;
    private final IdentityHashMap<Request, List<RequestKind>> kinds = new IdentityHashMap<>();
    private final Map<List<Object>, Optional<String>> refusals = new HashMap<>();
    private final Map<List<Object>, Boolean> roomInReservations = new HashMap<>();

    private Exemptions(TraceBuilder trace, Site site, Inventory machine) {
        this.trace = trace;
        this.site = site;
        this.machine = machine;
        rules = new SiteRules(site, machine, new SiteRules.Needs(false, false, List.of()));
    }

    static void grant(List<TraceJob> jobs, TraceBuilder trace) {
        Site site = trace.context().siteAsItIs();
        Inventory machine = site.isGiven() ? trace.context().machine().get() : null;
        if (machine == null) {
            return;
        }
        Exemptions exemptions = new Exemptions(trace, site, machine);
        Map<String, List<TraceJob>> groups = jobs.stream()
                .filter(job -> !job.terms().group().isEmpty())
                .collect(Collectors.groupingBy(job -> job.terms().group()));
        jobs.replaceAll(
                job -> job.runTime() == 0 || (job.course().unfinished() && job.recordedStart() == TraceJob.UNRECORDED)
                        ? job
                        : exemptions.fromBounds(
                                exemptions.fromReservation(job),
                                groups.getOrDefault(job.terms().group(), List.of())));
    }

    /** The reservation had other nodes when the job ran in it. */
    private TraceJob fromReservation(TraceJob job) {
        JobTerms terms = job.terms();
        if (terms.reservation().isEmpty()
                || roomInReservations.computeIfAbsent(
                        List.of(job.request().index(), terms.reservation(), terms.queues()),
                        same -> fitsInItsReservation(job))) {
            return job;
        }
        trace.adjust("reservation " + terms.reservation() + " left out: its nodes cannot hold the job");
        return job.under(terms.outsideReservation(), job.course());
    }

    private boolean fitsInItsReservation(TraceJob job) {
        List<Closure> reserved = site.reservations().stream()
                .filter(each -> each.name().equals(job.terms().reservation()))
                .toList();
        return reserved.isEmpty()
                || rules.entries(job.submission(0, 0, job.request().newKind(), job.terms())).stream()
                        .map(Submission::kind)
                        .anyMatch(kind -> reserved.stream().anyMatch(each -> fits(kind, each)));
    }

    private boolean fits(RequestKind kind, Closure reservation) {
        BitSet usable =
                machine.select(Constraint.allOf(List.of(kind.constraint(), Constraint.hosts(reservation.hosts()))));
        TaskRequest tasks = kind.tasks(machine);
        if (tasks == null) {
            return usable.cardinality() >= kind.least(machine).nodes();
        }
        Map<Inventory.Build, Integer> census = new HashMap<>();
        machine.census(usable).forEach((build, count) -> {
            long reserved = (reservation.cpus() + build.threads() - 1) / build.threads();
            int cores = (int) (reserved == 0 ? build.cores() : Math.min(reserved, build.cores()));
            if (cores == build.cores() || !tasks.exclusive()) {
                census.put(
                        new Inventory.Build(
                                build.index(),
                                cores,
                                build.threads(),
                                build.memory(),
                                build.gres(),
                                build.weight(),
                                build.jobsPerCore()),
                        count);
            }
        });
        return TaskShapes.fits(tasks, census);
    }

    private TraceJob fromBounds(TraceJob job, List<TraceJob> parts) {
        JobTerms terms = job.terms();
        Optional<String> refusal = refusals.computeIfAbsent(
                        List.of(
                                job.request().index(),
                                job.estimate(),
                                job.user(),
                                terms.account(),
                                terms.qos(),
                                terms.queues()),
                        same -> refusal(job))
                .or(() -> parts.isEmpty()
                        ? Optional.empty()
                        : rules.limitOverParts(parts.stream()
                                        .map(part -> part.submission(
                                                0, 0, part.request().newKind(), part.terms()))
                                        .toList())
                                .map(limit -> "over the " + limit));
        refusal.ifPresent(reason -> trace.adjust("admitted as in the log, although " + reason));
        return refusal.isEmpty() ? job : job.under(trace.shared(terms.exempted()), job.course());
    }

    /** Limits count what a job asked for, and then what it is given. */
    private Optional<String> refusal(TraceJob job) {
        List<RequestKind> askedAndHeld = kinds.computeIfAbsent(
                job.request(),
                request -> List.of(request.newKind(), new RequestKind(request.jobspec(), request.tasks(), null)));
        return askedAndHeld.stream()
                .filter(kind -> rules.refusal(
                                job.submission(0, 0, kind, job.terms().exempted()))
                        .isEmpty())
                .flatMap(kind -> rules.refusal(job.submission(0, 0, kind, job.terms())).stream())
                .findFirst();
    }
}
