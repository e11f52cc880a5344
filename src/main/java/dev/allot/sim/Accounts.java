package dev.allot.sim;

import static java.util.Objects.requireNonNull;

import dev.allot.engine.Grant;
import dev.allot.notation.Hostlist;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.metrics.Fragmentation;
import dev.allot.sim.metrics.NodeUse;
import dev.allot.sim.metrics.Outages;
import dev.allot.sim.metrics.Scope;
import dev.allot.sim.metrics.Span;
import dev.allot.sim.metrics.SpanTotals;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds up what the jobs hold as they start and end. */
final class Accounts {
    private final Machine machine;
    private final List<String> types;
    private final Scope scope;
    private final Placements placements;
    private final boolean details;
    private final double spanCost;
    private final double[] heldSeconds;
    private final double[] requestedSeconds;
    private final SpanTotals spans;
    private final NodeUse nodeUse;
    private final Fragmentation fragmentation;
    /** Null where nothing is ever down, since it follows every vertex. */
    private final @Nullable Outages outages;

    private final double[] lostSeconds;
    private int preemptions;
    private long nodesSpanned;
    private long racksSpanned;
    private int gpuJobs;
    private double gpuJobWaits;

    /** A job as it starts: how long it will run, and where. The hosts are named only if details were asked for. */
    record Started(long runTime, Placement placement) {}

    Accounts(Machine machine, Trace trace, Scope scope, double spanCost, boolean details) {
        this.scope = scope;
        this.machine = machine;
        this.details = details;
        this.spanCost = spanCost;
        types = machine.meteredTypes();
        placements = new Placements(machine);
        requestedSeconds = new double[types.size()];
        heldSeconds = new double[types.size()];
        lostSeconds = new double[types.size()];
        spans = new SpanTotals(machine.inventory());
        nodeUse = new NodeUse(machine.inventory(), scope.simulated(), details);
        fragmentation = new Fragmentation(
                types.stream().mapToLong(machine::total).toArray(), trace.jobs().size(), scope.simulated());
        outages =
                trace.statusChanges().isEmpty() && machine.isAllUp() ? null : new Outages(machine.graph(), this::lost);
    }

    private void lost(long time, int vertex, int node, long amount) {
        int type = types.indexOf(machine.graph().type(vertex));
        if (type >= 0) {
            fragmentation.lost(time, type, amount);
        }
        if (node >= 0) {
            nodeUse.lost(time, node, machine.graph().typeOf(vertex), amount);
        }
    }

    void submitted(int place, long time) {
        fragmentation.submitted(time, place);
    }

    void statusChanged(StatusChange change) {
        for (int vertex : change.verticesIn(machine.graph())) {
            requireNonNull(outages).mark(change.time(), vertex, change.up());
        }
    }

    Started started(int place, TraceJob job, long ownRunTime, Ticket ticket) {
        Grant grant = requireNonNull(ticket.grant());
        int levelsBeyond = spans.add(job.request().jobspec(), grant, scope.measures(place) ? 1 : 0);
        long[] amounts = new long[types.size()];
        for (int type = 0; type < amounts.length; type++) {
            amounts[type] = grant.amount(types.get(type));
        }
        fragmentation.started(grant.start(), place, amounts);
        change(grant.start(), grant, ticket, 1);
        Placement placement = placements.of(job.request(), grant, amounts);
        return new Started(
                ownRunTime + Math.round(ownRunTime * spanCost * levelsBeyond),
                details ? placement.on(hostsOf(grant)) : placement);
    }

    /** Returns the start of a job of which no account is kept. */
    Started unmeasured(long runTime, Grant grant) {
        return new Started(runTime, details ? Placement.NONE.on(hostsOf(grant)) : Placement.NONE);
    }

    private Hostlist hostsOf(Grant grant) {
        BitSet nodes = machine.inventory().isInRankOrder() ? grant.filledNodes() : null;
        return nodes == null ? grant.hosts() : machine.inventory().hosts(nodes);
    }

    /** The figures for each job are those of its last run. */
    void ended(JobRun jobRun, TraceJob job) {
        Grant grant = jobRun.grant;
        fragmentation.ended(jobRun.end, jobRun.place());
        change(jobRun.end, grant, jobRun.job, -1);
        Placement placement = jobRun.started.placement;
        double seconds = (double) scope.simulated().overlap(grant.start(), jobRun.end);
        for (int type = 0; type < heldSeconds.length; type++) {
            heldSeconds[type] += seconds * placement.amount(type);
            requestedSeconds[type] += seconds * placement.requested(type);
        }
        if (scope.measures(jobRun.place())) {
            measure(jobRun, job);
        }
    }

    private void measure(JobRun jobRun, TraceJob job) {
        Grant grant = jobRun.grant;
        for (int type = 0; jobRun.isPreempted && type < lostSeconds.length; type++) {
            lostSeconds[type] += (double) jobRun.started.placement.amount(type) * (jobRun.end - grant.start());
        }
        preemptions += jobRun.isPreempted ? 1 : 0;
        if (jobRun.ending == Ending.REQUEUED) {
            spans.add(job.request().jobspec(), grant, -1);
            return;
        }
        nodesSpanned += jobRun.started.placement.nodes();
        racksSpanned += jobRun.started.placement.racks();
        if (job.request().asksFor("gpu")) {
            gpuJobs++;
            gpuJobWaits += (double) (grant.start() - job.submitted());
        }
    }

    int preemptions() {
        return preemptions;
    }

    /** Returns for each type the amount that preempted runs held, times their seconds; types without any are left out. */
    Map<String, Double> lostWork() {
        Map<String, Double> lost = new LinkedHashMap<>();
        IntStream.range(0, types.size())
                .filter(type -> lostSeconds[type] > 0)
                .forEach(type -> lost.put(types.get(type), lostSeconds[type]));
        return lost;
    }

    private void change(long time, Grant grant, Ticket ticket, int sign) {
        nodeUse.change(time, ticket.footprint(), sign);
        if (outages != null) {
            outages.change(time, grant, sign);
        }
    }

    long nodesSpanned() {
        return nodesSpanned;
    }

    long racksSpanned() {
        return racksSpanned;
    }

    Map<String, Span> spans(double jobs) {
        return spans.means(jobs);
    }

    double gpuJobWait() {
        return gpuJobWaits / Math.max(1, gpuJobs);
    }

    List<NodeUse.Stay> fullNodes() {
        return nodeUse.stays();
    }

    /** Returns the share of each type that was held, over this many seconds. */
    Map<String, Double> utilisation(long seconds) {
        Map<String, Double> shares = shares(heldSeconds, seconds);
        shares.replace("node", share("node", nodeUse.fullNodeSeconds(), seconds));
        return shares;
    }

    Map<String, Double> requested(long seconds) {
        return sharesOfParts(requestedSeconds, seconds);
    }

    Map<String, Double> fragmentation(long seconds) {
        return sharesOfParts(fragmentation.idleSeconds(), seconds);
    }

    private Map<String, Double> sharesOfParts(double[] byType, long seconds) {
        Map<String, Double> shares = shares(byType, seconds);
        shares.keySet().retainAll(machine.partTypes());
        return shares;
    }

    double strandedGpus(long seconds) {
        return share("gpu", nodeUse.strandedGpuSeconds(), seconds);
    }

    private Map<String, Double> shares(double[] byType, long seconds) {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (int type = 0; type < byType.length; type++) {
            shares.put(types.get(type), share(types.get(type), byType[type], seconds));
        }
        return shares;
    }

    private double share(String type, double amountSeconds, long seconds) {
        double offered = (double) machine.total(type) * seconds;
        return offered == 0 ? 0 : amountSeconds / offered;
    }
}
