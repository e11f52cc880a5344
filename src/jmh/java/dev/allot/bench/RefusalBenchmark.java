package dev.allot.bench;

import dev.allot.Explanation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Saying no, and saying why, on 10,000 nodes of which 95% are held. */
public class RefusalBenchmark extends Defaults {
    private final Jobspec tooManyNow = Machines.job("node=600/slot/[core=4;gpu]");
    private final Jobspec tooWideForAnyNode = Machines.job("node/slot/core=33");
    private final Jobspec siblingsTooManyTogether = Machines.job("[slot=6000{a}/node;slot=140000{b}/core]");
    private Scheduler scheduler;

    @Setup
    public void fillMachine() {
        scheduler = Machines.scheduler(10_000, "first");
        Machines.fill(scheduler, 10_000, 95);
    }

    @Benchmark
    public Outcome busy() {
        return scheduler.match(tooManyNow);
    }

    @Benchmark
    public Outcome never() {
        return scheduler.satisfiable(tooWideForAnyNode);
    }

    @Benchmark
    public Outcome neverTogether() {
        return scheduler.satisfiable(siblingsTooManyTogether);
    }

    @Benchmark
    public Explanation explain() {
        return scheduler.explain(tooManyNow);
    }
}
