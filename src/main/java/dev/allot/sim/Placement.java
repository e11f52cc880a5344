package dev.allot.sim;

import dev.allot.notation.Hostlist;
import java.util.List;

/** Where a job ran. */
public final class Placement {
    /** Stands for a job that never ran, and for every job when details were not asked for. */
    static final Placement NONE = new Placement(Hostlist.of(List.of()), 0, 0, new long[0]);

    private final Hostlist hosts;
    private final int nodes;
    private final int racks;
    private final long[] amounts;

    Placement(Hostlist hosts, int nodes, int racks, long[] amounts) {
        this.hosts = hosts;
        this.nodes = nodes;
        this.racks = racks;
        this.amounts = amounts;
    }

    public Hostlist hosts() {
        return hosts;
    }

    public int nodes() {
        return nodes;
    }

    public int racks() {
        return racks;
    }

    /** Returns how much it held of the type at this index of {@link Machine#meteredTypes}. */
    public long amount(int type) {
        return type < amounts.length ? amounts[type] : 0;
    }
}
