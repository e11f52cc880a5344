package dev.allot.queue.plan;

import static java.util.Objects.requireNonNullElse;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Pool;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.Matcher;
import dev.allot.match.Verdict;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.state.Selection;
import dev.allot.match.when.Openings;
import dev.allot.notation.Durations;
import dev.allot.queue.choice.GroupChoice;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.Partition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Places a job on some of a set of nodes. Where it is just tasks, counts say whether it fits and {@link GroupChoice} where. */
public final class TaskPlacer {
    private static final int PORTIONS_KEPT = 4096;

    public final Placer placer;
    public final Calendar calendar;
    final GroupChoice choice;
    final CoreCaps caps;
    private final Inventory machine;
    private final TaskGauges oneCore;
    private final boolean choosesNodes;
    private final Map<Object, CompiledRequest> portions = new HashMap<>();
    private CoreCaps.@Nullable Window lastCaps;

    /** The nodes last asked for offers make the same for any start before this. */
    private long offersLast;

    /** What a job gets of one node; without cores, all of it. */
    private record Portion(int cores, Map<Gres, Long> devices, long memory) {
        static final Portion WHOLE = new Portion(0, Map.of(), 0);

        Resource on(int nodes) {
            return cores == 0
                    ? Entries.whole("node", nodes, Entries.LONE_SLOT, List.of())
                    : Entries.onNodes(nodes, Entries.LONE_SLOT, Entries.leaves(cores, devices, memory));
        }
    }

    TaskPlacer(Placer placer, QueueRules rules) {
        this.placer = placer;
        calendar = placer.engine().calendar();
        machine = placer.machine();
        choice = new GroupChoice(rules.site().hardware(), machine);
        caps = new CoreCaps(machine, rules.access());
        oneCore = new TaskGauges(TaskRequest.ONE_CORE, machine);
        choosesNodes = placer.policy().name().equals("slurm");
    }

    /** Returns what a job, or one part, asks for as tasks; null if only the matcher can tell where it fits. */
    public @Nullable TaskGauges tasksOf(Ticket job) {
        return job.kind().gauges(placer.engine());
    }

    /** Does the same for a whole job, which counts can place only if it has one part. */
    public @Nullable TaskGauges tasksOfWhole(Ticket job) {
        return job.parts().size() > 1 ? null : tasksOf(job);
    }

    /** Returns the nodes that a job's constraint and queue allow. */
    public NodeFilter allowed(Ticket job) {
        return placer.request(job).filter();
    }

    public Openings openings(TaskGauges gauges) {
        return placer.engine().matcher().openings(gauges);
    }

    /** Returns no fewer than how many nodes have a core free at each time. */
    public Pool nodesWithRoom() {
        return openings(oneCore).nodesOverTime(oneCore);
    }

    /** Returns whether a job of the same kind may fit otherwise if it is another user's. */
    public boolean tellsUsersApart(Ticket job) {
        return caps.hasOwners(job);
    }

    /** Books a job from now on some of these nodes, and returns whether it fits. */
    public boolean place(Ticket job, BitSet nodes) {
        TaskGauges tasks = tasksOfWhole(job);
        if (tasks == null) {
            return placer.allocateOn(job, nodes);
        }
        BitSet open = allowed(job).select(openings(tasks).nodesNow(tasks));
        open.and(nodes);
        List<Offer> chosen = choose(job, tasks, offers(tasks, open, calendar.now(), job.estimate()), calendar.now());
        if (chosen == null) {
            return false;
        }
        // The job's jobspec only comes near to its tasks, and counts know nothing of what is held shared.
        return choosesNodes
                ? book(job, tasks.request, chosen) || placer.allocateOn(job, nodes)
                : placer.allocateOn(job, nodes) || book(job, tasks.request, chosen);
    }

    private boolean book(Ticket job, TaskRequest request, List<Offer> chosen) {
        return fill(job, request, chosen, calendar.now())
                .map(fit -> placer.book(job, fit))
                .isPresent();
    }

    /** Returns the earliest that a job of tasks would be given in a range. */
    Optional<Selection> find(Ticket job, TaskGauges tasks, StartRange range) {
        BitSet open = allowed(job)
                .select(requireNonNullElse(range.nodes(), calendar.down().nodesUp()));
        for (long start = range.from(); start <= range.until() && start < Durations.END_OF_TIME; ) {
            List<Offer> chosen = choose(job, tasks, offers(tasks, open, start, job.estimate()), start);
            Optional<Selection> fit = chosen == null ? Optional.empty() : fill(job, tasks.request, chosen, start);
            if (fit.isPresent() || start == range.until()) {
                return fit;
            }
            start = chosen == null ? Math.min(offersLast, nextCapChange()) : nextEnd(start);
        }
        return Optional.empty();
    }

    long nextEnd(long after) {
        return calendar.bookings().stream()
                .mapToLong(Booking::end)
                .filter(end -> end > after)
                .min()
                .orElse(Sheet.NEVER);
    }

    /** Returns whether a job is short of licences now. */
    public boolean lacksLicences(Ticket job) {
        if (job.kind().licences().isEmpty()) {
            return false;
        }
        return !placer.engine().matcher().fitsNow(licences(job), job.estimate());
    }

    private CompiledRequest licences(Ticket job) {
        return portions.computeIfAbsent(
                job.kind().licences(),
                same -> placer.engine()
                        .matcher()
                        .compile(new Jobspec(
                                job.kind().jobspec().resources().stream()
                                        .filter(Entries::isOfLicences)
                                        .toList(),
                                List.of(),
                                0,
                                Constraint.ALWAYS,
                                null)));
    }

    /** Returns whether the job could run on some of these nodes once the jobs there have ended. */
    public boolean fitsWhenIdle(Ticket job, BitSet nodes) {
        TaskGauges tasks = tasksOf(job);
        BitSet usable = allowed(job).select(nodes);
        // Admission has seen to a job that has all its nodes.
        return usable.cardinality() == allowed(job).count()
                || (tasks == null
                        ? usable.cardinality() >= job.kind().least(machine).nodes()
                        : choice.fitsWhenIdle(tasks.request, job.membership().queue(), usable));
    }

    /** Returns what some nodes can take for so long from a time. */
    private List<Offer> offers(Gauges<?> gauges, BitSet nodes, long start, long duration) {
        Runs runs = calendar.runs();
        offersLast = Sheet.NEVER;
        List<Offer> offers = new ArrayList<>();
        for (int first = nodes.nextSetBit(0), last = 0; first >= 0; ) {
            last = last > first ? last : nodes.nextClearBit(first);
            int end = Math.min(last, runs.endOfRun(first));
            Gauge gauge = gauges.gauge(runs.kind(first));
            long count = gauge.count(runs.sheet(first), start, start + duration);
            offersLast = Math.min(offersLast, gauge.until());
            if (count > 0) {
                Offer.add(offers, first, end, count, machine);
            }
            first = nodes.nextSetBit(end);
        }
        return offers;
    }

    /** Returns the tasks given to each node from a time; null if the offers do not suffice. A core is shared only if it must be. */
    public @Nullable List<Offer> choose(Ticket job, TaskGauges tasks, List<Offer> offers, long start) {
        Partition queue = job.membership().queue();
        CoreCaps.Window window = caps.mayCap(job) ? caps.of(job, start) : null;
        lastCaps = window;
        if (window == null) {
            return choice.choose(offers, tasks.request, queue);
        }
        List<Offer> alone = choice.choose(capped(offers, tasks.request, window, true), tasks.request, queue);
        return alone != null || queue.sharing().jobsPerCore() == 1
                ? alone
                : choice.choose(capped(offers, tasks.request, window, false), tasks.request, queue);
    }

    /** Returns a later start at which the last choice may have more of the same offers, or {@link Sheet#NEVER}. */
    public long nextCapChange() {
        return lastCaps == null ? Sheet.NEVER : lastCaps.nextChange;
    }

    /** Names a rule that cut the offers of the last choice, if any did. */
    Optional<String> lastCap() {
        return Optional.ofNullable(lastCaps).map(window -> window.rule).filter(rule -> !rule.isEmpty());
    }

    private List<Offer> capped(List<Offer> offers, TaskRequest request, CoreCaps.Window window, boolean unshared) {
        List<Offer> left = new ArrayList<>();
        for (Offer offer : offers) {
            for (int node = offer.first(); node < offer.end(); node++) {
                Inventory.Build build = machine.build(node);
                long cores = window.cap(node, request.exclusive(), unshared);
                long count = cores == build.cores() && build.jobsPerCore() == 1
                        ? offer.tasks()
                        : cores == 0 || (request.exclusive() && cores < build.cores())
                                ? 0
                                : Math.min(offer.tasks(), request.offerOn(build, cores));
                if (count > 0) {
                    Offer.add(left, node, node + 1, count, machine);
                }
            }
        }
        return left;
    }

    /** Has the matcher pick what is in the chosen nodes, and the licences. */
    private Optional<Selection> fill(Ticket job, TaskRequest request, List<Offer> chosen, long start) {
        Map<Portion, BitSet> nodes = new LinkedHashMap<>();
        for (Offer offer : chosen) {
            Inventory.Build build = machine.build(offer.first());
            int cores = request.coresOn(build, offer.tasks());
            Portion portion = request.exclusive()
                    ? Portion.WHOLE
                    : new Portion(cores, request.devicesFor(offer.tasks(), 1), request.memoryOn(build, cores));
            nodes.computeIfAbsent(portion, same -> new BitSet()).set(offer.first(), offer.end());
        }
        if (portions.size() >= PORTIONS_KEPT) {
            portions.clear();
        }
        Verdict inNodes = placer.measured(
                job,
                (own, duration) ->
                        calendar.countsNodes() ? filled(nodes, start, duration) : searched(nodes, start, duration));
        if (!(inNodes instanceof Verdict.Fits fits)) {
            return Optional.empty();
        }
        if (job.kind().licences().isEmpty()) {
            return Optional.of(fits.selection());
        }
        Matcher matcher = placer.engine().matcher();
        return matcher.within(licences(job), job.estimate(), start, start) instanceof Verdict.Fits outside
                ? Optional.of(matcher.joined(fits.selection(), outside.selection()))
                : Optional.empty();
    }

    private Verdict filled(Map<Portion, BitSet> nodes, long start, long duration) {
        Matcher matcher = placer.engine().matcher();
        List<Map.Entry<CompiledRequest, BitSet>> parts = new ArrayList<>();
        nodes.forEach((portion, set) -> parts.add(Map.entry(
                portions.computeIfAbsent(portion, same -> matcher.compile(Entries.jobspec(portion.on(1)))), set)));
        return matcher.onNodes(parts, start, duration);
    }

    private Verdict searched(Map<Portion, BitSet> nodes, long start, long duration) {
        Matcher matcher = placer.engine().matcher();
        List<Selection> parts = new ArrayList<>();
        for (Map.Entry<Portion, BitSet> part : nodes.entrySet()) {
            CompiledRequest request = matcher.compile(
                    Entries.jobspec(part.getKey().on(part.getValue().cardinality())));
            if (!(matcher.within(request.among(part.getValue()), duration, start, start)
                    instanceof Verdict.Fits fits)) {
                return Verdict.Refusal.BUSY;
            }
            parts.add(fits.selection());
        }
        return matcher.joined(parts);
    }
}
