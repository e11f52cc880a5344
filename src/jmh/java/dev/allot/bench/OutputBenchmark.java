package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.emit.Emit;
import dev.allot.emit.Format;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Printing a job of 100 whole nodes, with and without what they shadow. */
public class OutputBenchmark extends Defaults {
    @Param({"PEDANTIC", "SHADOWED"})
    public Emit emit;

    @Param({"RV1_NOSCHED", "SIMPLE", "JGF"})
    public Format format;

    private Allocation allocation;

    @Setup
    public void allocate() {
        Scheduler scheduler = Scheduler.of(Machines.graph(1000), Settings.DEFAULT.withEmit(emit));
        allocation = scheduler.allocate(Machines.job("node=100{x}/slot/core")).orElseThrow();
    }

    @Benchmark
    public String print() {
        return allocation.print(format);
    }
}
