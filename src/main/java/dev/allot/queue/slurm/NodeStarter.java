package dev.allot.queue.slurm;

import dev.allot.jobspec.Jobspec;
import dev.allot.queue.choice.NodeChoice;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.stage.Preemption;
import dev.allot.queue.stage.QueueState;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.BackfillSettings;
import dev.allot.site.machine.Inventory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts a job on some of a set of nodes. Counts say whether it fits; the matcher books it. */
final class NodeStarter {
    private static final int JOBSPECS_KEPT = 4096;

    final NodeChoice choice;
    private final QueueState queue;
    private final NodeTable table;
    private final Inventory machine;
    private final Preemption preemption;
    private final boolean choosesNodes;
    private final boolean givesWholeNodes;
    private final Map<Portion, Map<Integer, Jobspec>> jobspecs = new HashMap<>();
    private int jobspecCount;

    enum Result {
        STARTED,
        NO_ROOM,
        OVER_LIMIT
    }

    /** What a job gets of one node; without cores, all of it. */
    private record Portion(int cores, long gpus, long memory) {
        Jobspec on(int nodes) {
            return Entries.jobspec(
                    cores == 0
                            ? Entries.whole("node", nodes, Entries.LONE_SLOT, List.of())
                            : Entries.onNodes(nodes, Entries.LONE_SLOT, Entries.leaves(cores, gpus, memory)));
        }
    }

    NodeStarter(QueueState queue, NodeTable table, Preemption preemption) {
        this.queue = queue;
        this.table = table;
        this.preemption = preemption;
        machine = table.machine;
        choice = new NodeChoice(machine, queue.rules.site().hardware().placesBySwitch(), queue.rules.fabrics());
        choosesNodes = queue.placer.policy().name().equals(SlurmPolicy.NAME);
        givesWholeNodes = queue.placer.policy().holdsWholeNodes();
    }

    /** Returns what a job, or one part, asks for as tasks; null if only the matcher can tell where it fits. */
    @Nullable
    TaskRequest requestOf(Ticket job) {
        TaskRequest request = job.kind().tasks(machine);
        return request != null && givesWholeNodes && !request.exclusive()
                ? request.with(request.memory(), true)
                : request;
    }

    /** Does the same for a whole job, which counts can place only if it has one part. */
    @Nullable
    TaskRequest requestOfWhole(Ticket job) {
        return job.parts().size() > 1 ? null : requestOf(job);
    }

    Result start(Ticket job, BitSet nodes) {
        queue.obstacles.beforeStart(job);
        TaskRequest request = requestOfWhole(job);
        if (isBlocked(job) || !(request == null ? queue.placer.allocateOn(job, nodes) : place(job, request, nodes))) {
            return Result.NO_ROOM;
        }
        return queue.confirm(job) ? Result.STARTED : Result.OVER_LIMIT;
    }

    /** The job's jobspec only comes near to its tasks, and counts know nothing of what is down inside a node. */
    private boolean place(Ticket job, TaskRequest request, BitSet nodes) {
        List<Offer> chosen = table.mayHaveRoom(job, request) ? choose(job, request, nodes, false) : null;
        if (chosen == null) {
            return false;
        }
        return choosesNodes
                ? queue.placer.allocateAs(job, partsOf(job, request, chosen)) || queue.placer.allocateOn(job, nodes)
                : queue.placer.allocateOn(job, nodes) || queue.placer.allocateAs(job, partsOf(job, request, chosen));
    }

    /** Returns whether the job could run on some of these nodes once the jobs there have ended. */
    boolean fitsWhenIdle(Ticket job, BitSet nodes) {
        TaskRequest request = requestOf(job);
        NodeSet allowed = table.allowed(job);
        int usable = NodeTable.both(nodes, allowed.bits).cardinality();
        // Admission has seen to a job that has all its nodes.
        return usable == allowed.count(0, machine.count())
                || (request == null
                        ? usable >= job.kind().least(machine).nodes()
                        : choose(job, request, nodes, true) != null);
    }

    private @Nullable List<Offer> choose(Ticket job, TaskRequest request, BitSet nodes, boolean whenIdle) {
        List<Offer> offers = table.offers(request, NodeTable.both(nodes, table.allowed(job).bits), whenIdle);
        return choice.choose(offers, request, job.membership().queue().leastLoaded());
    }

    /** Counts are quick to tell that a job needs what is down; the matcher would search again and again. */
    boolean isBlocked(Ticket job) {
        return requestOfWhole(job) == null && queue.blocked.isBlocked(job);
    }

    boolean mayPreempt(Ticket job) {
        return queue.rules.preemption().mayPreempt(job);
    }

    /** Returns whether the job will fit on some of these nodes once its victims have left. */
    boolean preemptFor(Ticket job, BitSet nodes) {
        return preemption.makeRoom(job, nodes);
    }

    /** Returns whether a job that cannot start may keep others from starting. */
    boolean isProtected(Ticket job) {
        BackfillSettings settings = queue.rules.site().backfill();
        return queue.placer.now() - job.eligibleSince() >= settings.minAge()
                && (settings.minPriority() == 0 || job.priority() >= settings.minPriority());
    }

    private List<Map.Entry<Jobspec, BitSet>> partsOf(Ticket job, TaskRequest request, List<Offer> chosen) {
        Map<Portion, BitSet> nodes = new LinkedHashMap<>();
        for (Offer offer : chosen) {
            Inventory.Build build = machine.build(offer.first());
            int cores = request.coresOn(build, offer.tasks());
            Portion portion = request.exclusive()
                    ? new Portion(0, 0, 0)
                    : new Portion(cores, request.gpusFor(offer.tasks()), request.memoryOn(build, cores));
            nodes.computeIfAbsent(portion, same -> new BitSet()).set(offer.first(), offer.end());
        }
        List<Map.Entry<Jobspec, BitSet>> parts = new ArrayList<>();
        nodes.forEach((portion, set) ->
                parts.add(Map.entry(jobspec(portion, set.cardinality()).withDuration(job.estimate()), set)));
        return parts;
    }

    private Jobspec jobspec(Portion portion, int nodes) {
        if (jobspecCount == JOBSPECS_KEPT) {
            jobspecs.clear();
            jobspecCount = 0;
        }
        return jobspecs.computeIfAbsent(portion, same -> new HashMap<>()).computeIfAbsent(nodes, count -> {
            jobspecCount++;
            return portion.on(count);
        });
    }
}
