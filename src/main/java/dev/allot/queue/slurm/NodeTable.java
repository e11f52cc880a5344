package dev.allot.queue.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.JobObserver;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.Footprint;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.machine.Inventory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What runs on each node, in counts. It follows the jobs as they start and end. */
final class NodeTable implements JobObserver {
    private static final int SETS_KEPT = 1024;
    private static final int KINDS_KEPT = 1 << 16;

    final Inventory machine;
    final BitSet up = new BitSet();

    /** The nodes that have a core free. */
    final BitSet withRoom = new BitSet();

    private final BitSet idle = new BitSet();

    /** The nodes whose tenancy is not that of the node before, and the end of the row. */
    private final BitSet edges = new BitSet();

    private final Tenancy[] tenancies;
    private final List<Tenancy> idleByBuild;
    private final Map<Constraint, NodeSet> sets = new HashMap<>();
    private final IdentityHashMap<RequestKind, NodeSet> setsByKind = new IdentityHashMap<>();
    private long version;

    NodeTable(Inventory machine, ResourceGraph graph) {
        this.machine = machine;
        idleByBuild = machine.builds().stream().map(build -> new Tenancy(build)).toList();
        tenancies = new Tenancy[machine.count()];
        for (int node = 0; node < tenancies.length; node++) {
            set(node, idleByBuild.get(machine.build(node).index()));
        }
        readStatus(graph);
    }

    void readStatus(ResourceGraph graph) {
        for (int node = 0; node < tenancies.length; node++) {
            int vertex = machine.vertex(node);
            boolean isUp = graph.isUp(vertex) && machine.numberOf(vertex) == node;
            for (int above : machine.ancestors(node)) {
                isUp &= graph.isUp(above);
            }
            up.set(node, isUp);
        }
    }

    Tenancy tenancy(int node) {
        return tenancies[node];
    }

    /** Returns where the nodes from this one on that share its tenancy end. */
    int endOfLike(int node) {
        return edges.nextSetBit(node + 1);
    }

    /** Returns the nodes that a job's constraint and queue allow. */
    NodeSet allowed(Ticket job) {
        NodeSet set = setsByKind.get(job.kind());
        if (set == null) {
            if (sets.size() >= SETS_KEPT || setsByKind.size() >= KINDS_KEPT) {
                sets.clear();
                setsByKind.clear();
            }
            set = nodesOf(job.kind().constraint());
            setsByKind.put(job.kind(), set);
        }
        return set;
    }

    private NodeSet nodesOf(Constraint constraint) {
        return sets.computeIfAbsent(constraint, same -> new NodeSet(machine.select(constraint), machine.count()));
    }

    /** Returns false only if too few of the job's nodes have anything free. */
    boolean mayHaveRoom(Ticket job, @Nullable TaskRequest request) {
        NodeSet set = allowed(job);
        if (set.countedAt != version) {
            set.countedAt = version;
            set.withRoom = both(set.bits, withRoom).cardinality();
            set.idle = both(set.bits, idle).cardinality();
        }
        return request == null
                ? set.withRoom > 0
                : (request.exclusive() ? set.idle : set.withRoom) >= request.minNodes();
    }

    /** Returns what some nodes can take now, or with {@code whenIdle}, once their jobs have ended. */
    List<Offer> offers(TaskRequest request, BitSet nodes, boolean whenIdle) {
        List<Offer> offers = new ArrayList<>();
        BitSet open = whenIdle ? nodes : both(nodes, request.exclusive() ? idle : withRoom);
        for (int first = open.nextSetBit(0), runEnd = 0; first >= 0; ) {
            runEnd = runEnd > first ? runEnd : open.nextClearBit(first);
            Tenancy tenancy = tenancies[first];
            int end = Math.min(runEnd, endOfLike(first));
            int tasks = whenIdle ? request.offerWhenIdle(tenancy.build) : tenancy.offer(request, 0, 0);
            if (tasks > 0) {
                offers.add(new Offer(first, end, tasks));
            }
            first = open.nextSetBit(end);
        }
        return offers;
    }

    @Override
    public void started(Ticket job, long now) {
        long end = requireNonNull(job.allocation()).end();
        change(
                job,
                (before, share) -> before.with(
                        new Tenancy.Tenant(job.arrival(), end, share.cores(), share.memory(), share.gpus())));
    }

    @Override
    public void ended(Ticket job, Ending ending, long now) {
        if (job.hasStarted()) {
            change(job, (before, share) -> before.without(job.arrival(), idleByBuild.get(before.build.index())));
        }
    }

    /** The next node of a wide job mostly has the same tenancy and the same share, and so gets the same result. */
    private void change(Ticket job, BiFunction<Tenancy, Footprint.Share, Tenancy> change) {
        version++;
        Footprint.Share last = null;
        Tenancy before = null;
        Tenancy after = null;
        for (Footprint.Share share : job.footprint(machine).shares()) {
            if (after == null || last == null || !tenancies[share.node()].equals(before) || !share.isAsLargeAs(last)) {
                before = tenancies[share.node()];
                after = change.apply(before, share);
                last = share;
            }
            set(share.node(), after);
        }
    }

    private void set(int node, Tenancy tenancy) {
        tenancies[node] = tenancy;
        edges.set(node, node == 0 || !tenancy.equals(tenancies[node - 1]));
        edges.set(node + 1, node + 1 == tenancies.length || !tenancy.equals(tenancies[node + 1]));
        withRoom.set(node, tenancy.hasRoom());
        idle.set(node, tenancy.isIdle());
    }

    static BitSet both(BitSet some, BitSet others) {
        BitSet both = (BitSet) some.clone();
        both.and(others);
        return both;
    }
}
