package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Reserving whole nodes behind a backlog of jobs of mixed widths and lengths, on 1,000 nodes. */
public class ReservationBenchmark extends Defaults {
    @Param("10000")
    public int backlog;

    private final Jobspec job = Machines.job("node=64{x}/slot/core");
    private Scheduler scheduler;

    @Setup
    public void bookBacklog() {
        scheduler = Machines.scheduler(1000, "first");
        Random random = new Random(1);
        for (int i = 0; i < backlog; i++) {
            Jobspec waiting = Jobspec.ofShape("node=" + (1 << random.nextInt(8)) + "{x}");
            scheduler
                    .allocateOrReserve(waiting.withDuration(600 + 60L * random.nextInt(700)))
                    .orElseThrow();
        }
    }

    @Benchmark
    public Allocation reserveAndCancel() {
        Allocation allocation = scheduler.allocateOrReserve(job).orElseThrow();
        scheduler.forget(allocation.jobId());
        return allocation;
    }
}
