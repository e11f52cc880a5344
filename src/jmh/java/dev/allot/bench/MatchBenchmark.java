package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The traversal's hot path: one match and its cancel, by policy, size of machine and how full it is. */
public class MatchBenchmark extends Defaults {
    @Param({
        "first",
        "firstnodex",
        "low",
        "high",
        "lonode",
        "hinode",
        "lonodex",
        "hinodex",
        "compact",
        "pack",
        "spread",
        "random"
    })
    public String policy = "";

    @Param({"1000", "10000", "100000"})
    public int nodes;

    @Param({"empty", "half", "95%", "fragmented"})
    public String fill = "";

    private final Jobspec oneCore = Machines.job("slot/core");
    private final Jobspec gpuSlots = Machines.job("slot=4/[core=4;gpu]");
    private final Jobspec wholeNodes = Machines.job("node=16{x}/slot/core");
    private Scheduler scheduler;

    @Setup
    public void fillMachine() {
        scheduler = Machines.scheduler(nodes, policy);
        switch (fill) {
            case "empty" -> {}
            case "half" -> Machines.fill(scheduler, nodes, 50);
            case "95%" -> Machines.fill(scheduler, nodes, 95);
            case "fragmented" -> Machines.fragment(scheduler);
            default -> throw new IllegalArgumentException("no such fill: " + fill);
        }
    }

    @Benchmark
    public Allocation oneCore() {
        return Machines.matchAndCancel(scheduler, oneCore);
    }

    @Benchmark
    public Allocation gpuSlots() {
        return Machines.matchAndCancel(scheduler, gpuSlots);
    }

    @Benchmark
    public Allocation wholeNodes() {
        return Machines.matchAndCancel(scheduler, wholeNodes);
    }
}
