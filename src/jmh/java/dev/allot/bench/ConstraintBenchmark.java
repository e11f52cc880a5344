package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Matching 16 nodes of 10,000 under a constraint that rules out the half that the policy looks at first. */
public class ConstraintBenchmark extends Defaults {
    @Param({"fast", "host:node[0-4999]", "fast and not rank:100-199"})
    public String query = "";

    private Scheduler scheduler;
    private Jobspec job;
    private Jobspec otherJob;
    private boolean flip;

    @Setup
    public void build() {
        scheduler = Machines.scheduler(10_000, "first");
        Jobspec nodes = Machines.job("node=16/slot/core");
        job = nodes.requiring(Constraint.parse(query));
        otherJob = job.requiring(Constraint.parse("not rank:0"));
    }

    @Benchmark
    public Allocation sameConstraint() {
        return Machines.matchAndCancel(scheduler, job);
    }

    @Benchmark
    public Allocation alternatingConstraints() {
        flip = !flip;
        return Machines.matchAndCancel(scheduler, flip ? job : otherJob);
    }
}
