package dev.allot.sim;

import dev.allot.Allocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up what the jobs held, so that their allocations need not be kept. */
final class HeldTotals {
    private final Machine machine;
    private final List<String> types;
    private final boolean hasRacks;
    private final boolean details;
    private final double[] heldSeconds;
    private long nodesSpanned;
    private long racksSpanned;

    HeldTotals(Machine machine, boolean details) {
        this.machine = machine;
        this.types = machine.meteredTypes();
        this.hasRacks = machine.total("rack") > 0;
        this.details = details;
        this.heldSeconds = new double[types.size()];
    }

    /** Counts a job, and returns its placement if details were asked for. */
    Placement add(Allocation allocation, long runTime) {
        long[] amounts = new long[types.size()];
        for (int type = 0; type < amounts.length; type++) {
            amounts[type] = allocation.amount(types.get(type));
            heldSeconds[type] += (double) amounts[type] * runTime;
        }
        int nodes = allocation.spanned("node");
        int racks = hasRacks ? allocation.spanned("rack") : 0;
        nodesSpanned += nodes;
        racksSpanned += racks;
        return details ? new Placement(allocation.hosts(), nodes, racks, amounts) : Placement.NONE;
    }

    long nodesSpanned() {
        return nodesSpanned;
    }

    long racksSpanned() {
        return racksSpanned;
    }

    /** Returns the share of each type that was held, over this many seconds. */
    Map<String, Double> utilisation(long seconds) {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (int type = 0; type < heldSeconds.length; type++) {
            double offered = (double) machine.total(types.get(type)) * seconds;
            shares.put(types.get(type), offered == 0 ? 0 : heldSeconds[type] / offered);
        }
        return shares;
    }
}
