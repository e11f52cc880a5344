package dev.allot.queue.nodes;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Pool;
import dev.allot.calendar.Runs;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Resource;
import dev.allot.match.Matcher;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.when.Openings;
import dev.allot.queue.choice.NodeChoice;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Places a job on some of a set of nodes. Where it is just tasks, counts say whether it fits and {@link NodeChoice} where. */
final class TaskPlacer {
    private static final int PORTIONS_KEPT = 4096;

    final Placer placer;
    final Calendar calendar;
    private final Inventory machine;
    private final NodeChoice choice;
    private final TaskGauges oneCore;
    private final boolean choosesNodes;
    private final Map<Portion, CompiledRequest> portions = new HashMap<>();

    /** What a job gets of one node; without cores, all of it. */
    private record Portion(int cores, long gpus, long memory) {
        static final Portion WHOLE = new Portion(0, 0, 0);

        Resource on(int nodes) {
            return cores == 0
                    ? Entries.whole("node", nodes, Entries.LONE_SLOT, List.of())
                    : Entries.onNodes(nodes, Entries.LONE_SLOT, Entries.leaves(cores, gpus, memory));
        }
    }

    TaskPlacer(Placer placer, QueueRules rules) {
        this.placer = placer;
        calendar = placer.engine().calendar();
        machine = placer.machine();
        choice = new NodeChoice(machine, rules.site().hardware().placesBySwitch(), rules.fabrics());
        oneCore = new TaskGauges(TaskRequest.ONE_CORE, machine);
        choosesNodes = placer.policy().name().equals("slurm");
    }

    /** Returns what a job, or one part, asks for as tasks; null if only the matcher can tell where it fits. */
    @Nullable
    TaskGauges tasksOf(Ticket job) {
        return job.kind().gauges(placer.engine());
    }

    /** Does the same for a whole job, which counts can place only if it has one part. */
    @Nullable
    TaskGauges tasksOfWhole(Ticket job) {
        return job.parts().size() > 1 ? null : tasksOf(job);
    }

    /** Returns the nodes that a job's constraint and queue allow. */
    NodeFilter allowed(Ticket job) {
        return placer.request(job).filter();
    }

    Openings openings(TaskGauges gauges) {
        return placer.engine().matcher().openings(gauges);
    }

    /** Returns no fewer than how many nodes have a core free at each time. */
    Pool nodesWithRoom() {
        return openings(oneCore).nodesOverTime(oneCore);
    }

    /** Books a job from now on some of these nodes, and returns whether it fits. */
    boolean place(Ticket job, BitSet nodes) {
        TaskGauges tasks = tasksOfWhole(job);
        if (tasks == null) {
            return placer.allocateOn(job, nodes);
        }
        BitSet open = allowed(job).select(openings(tasks).nodesNow(tasks));
        open.and(nodes);
        List<Offer> chosen = choose(job, tasks, offers(tasks, open, job.estimate()));
        if (chosen == null) {
            return false;
        }
        // The job's jobspec only comes near to its tasks, and counts know nothing of what is held shared.
        return choosesNodes
                ? book(job, tasks.request, chosen) || placer.allocateOn(job, nodes)
                : placer.allocateOn(job, nodes) || book(job, tasks.request, chosen);
    }

    /** Returns whether the job could run on some of these nodes once the jobs there have ended. */
    boolean fitsWhenIdle(Ticket job, BitSet nodes) {
        TaskGauges tasks = tasksOf(job);
        BitSet usable = allowed(job).select(nodes);
        // Admission has seen to a job that has all its nodes.
        return usable.cardinality() == allowed(job).count()
                || (tasks == null
                        ? usable.cardinality() >= job.kind().least(machine).nodes()
                        : choose(job, tasks, offers(tasks, usable, 0)) != null);
    }

    /** Returns what some nodes can take for so long from now; or with 0, once they are idle. */
    private List<Offer> offers(Gauges<?> gauges, BitSet nodes, long duration) {
        Runs runs = calendar.runs();
        List<Offer> offers = new ArrayList<>();
        long now = calendar.now();
        for (int first = nodes.nextSetBit(0), last = 0; first >= 0; ) {
            last = last > first ? last : nodes.nextClearBit(first);
            int end = Math.min(last, runs.endOfRun(first));
            Gauge gauge = gauges.gauge(runs.kind(first));
            long count = duration == 0 ? gauge.most() : gauge.count(runs.sheet(first), now, now + duration);
            if (count > 0) {
                addOffer(offers, first, end, count);
            }
            first = nodes.nextSetBit(end);
        }
        return offers;
    }

    /** Adds an offer of nodes of one build, or lengthens the last if that is the same. */
    void addOffer(List<Offer> offers, int first, int end, long tasks) {
        Offer last = offers.isEmpty() ? null : offers.get(offers.size() - 1);
        if (last != null
                && last.end() == first
                && last.tasks() == tasks
                && machine.build(first).index() == machine.build(first - 1).index()) {
            offers.set(offers.size() - 1, new Offer(last.first(), end, last.tasks()));
        } else {
            offers.add(new Offer(first, end, (int) tasks));
        }
    }

    /** Returns the tasks given to each node; null if the offers do not suffice. */
    @Nullable
    List<Offer> choose(Ticket job, TaskGauges tasks, List<Offer> offers) {
        return choice.choose(offers, tasks.request, job.membership().queue().leastLoaded());
    }

    private boolean book(Ticket job, TaskRequest request, List<Offer> chosen) {
        Map<Portion, BitSet> nodes = new LinkedHashMap<>();
        for (Offer offer : chosen) {
            Inventory.Build build = machine.build(offer.first());
            int cores = request.coresOn(build, offer.tasks());
            Portion portion = request.exclusive()
                    ? Portion.WHOLE
                    : new Portion(cores, request.gpusFor(offer.tasks()), request.memoryOn(build, cores));
            nodes.computeIfAbsent(portion, same -> new BitSet()).set(offer.first(), offer.end());
        }
        Matcher matcher = placer.engine().matcher();
        if (!calendar.countsNodes()) {
            List<CompiledRequest> parts = new ArrayList<>();
            nodes.forEach((portion, set) -> parts.add(matcher.compile(Entries.jobspec(portion.on(set.cardinality())))
                    .among(set)));
            return placer.allocateAsAll(job, parts);
        }
        if (portions.size() >= PORTIONS_KEPT) {
            portions.clear();
        }
        List<Map.Entry<CompiledRequest, BitSet>> parts = new ArrayList<>();
        nodes.forEach((portion, set) -> parts.add(Map.entry(
                portions.computeIfAbsent(portion, same -> matcher.compile(Entries.jobspec(portion.on(1)))), set)));
        return placer.allocateAs(job, parts);
    }
}
