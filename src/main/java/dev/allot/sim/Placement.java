package dev.allot.sim;

import dev.allot.notation.Hostlist;
import java.util.List;

/** Where a job ran, and how much it held. Types are indexes into {@link Machine#meteredTypes}. */
public final class Placement {
    /** Stands for a job that never ran. */
    static final Placement NONE = new Placement(Hostlist.of(List.of()), 0, 0, new long[0], new long[0]);

    private final Hostlist hosts;
    private final int nodes;
    private final int racks;
    private final long[] amounts;
    private final long[] requested;

    Placement(Hostlist hosts, int nodes, int racks, long[] amounts, long[] requested) {
        this.hosts = hosts;
        this.nodes = nodes;
        this.racks = racks;
        this.amounts = amounts;
        this.requested = requested;
    }

    Placement on(Hostlist named) {
        return new Placement(named, nodes, racks, amounts, requested);
    }

    /** Returns none unless details were asked for. */
    public Hostlist hosts() {
        return hosts;
    }

    public int nodes() {
        return nodes;
    }

    public int racks() {
        return racks;
    }

    /** Returns how much it held of a type. */
    public long amount(int type) {
        return type < amounts.length ? amounts[type] : 0;
    }

    /** Returns how much of that it had asked for. */
    public long requested(int type) {
        return type < requested.length ? requested[type] : 0;
    }
}
