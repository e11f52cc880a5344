package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A scored slot on 10,000 idle nodes, of which those that score best are reserved within its duration. */
public class ReservedNodesBenchmark extends Defaults {
    @Param({"500", "5000"})
    public int reserved;

    private final Jobspec slot = Machines.job("slot/[core=4;gpu]").withDuration(3 * Machines.HOUR);
    private Scheduler scheduler;

    @Setup
    public void reserveNodes() {
        scheduler = Machines.scheduler(10_000, "lonode");
        scheduler.allocate(Machines.job("node{x}")).orElseThrow();
        Jobspec wide = Machines.job("node=" + reserved + "{x}");
        Constraint best = Constraint.hosts(Hostlist.parse("node[0-" + (reserved - 1) + "]"));
        scheduler.allocateOrReserve(wide.requiring(best)).orElseThrow();
    }

    @Benchmark
    public Allocation slotBehindReservation() {
        return Machines.matchAndCancel(scheduler, slot);
    }
}
