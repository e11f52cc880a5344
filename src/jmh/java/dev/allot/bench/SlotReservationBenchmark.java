package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Reserving slots on a quarter of the nodes, where each node runs a job with its own end and has no room for one. */
public class SlotReservationBenchmark extends Defaults {
    @Param({"1000", "10000"})
    public int nodes;

    private Jobspec slots;
    private Scheduler scheduler;

    @Setup
    public void fillMachine() {
        scheduler = Machines.scheduler(nodes, "lonode");
        slots = Machines.job("slot=" + nodes / 4 + "/core=24");
        Jobspec running = Machines.job("node/slot/[core=20;gpu]");
        Random random = new Random(1);
        for (int node = 0; node < nodes; node++) {
            scheduler
                    .allocate(running.withDuration(600 + random.nextInt(86_400)))
                    .orElseThrow();
        }
    }

    @Benchmark
    public Allocation reserveSlots() {
        Allocation allocation = scheduler.allocateOrReserve(slots).orElseThrow();
        scheduler.forget(allocation.jobId());
        return allocation;
    }
}
