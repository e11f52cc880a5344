package dev.allot;

import dev.allot.engine.Engine;
import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import java.nio.file.Path;

/** The example machines and short ways to ask for things on them. */
public final class Machines {
    /** Four chassis of four disks and four nodes; each node has two sockets of 8 cores, a GPU and two memory pools. */
    public static final ResourceGraph RABBIT = Scheduler.readGraph(Path.of("graphs/rabbit.json"));

    private Machines() {}

    public static Scheduler rabbit(String policy) {
        return Scheduler.of(RABBIT, Settings.DEFAULT.withPolicy(MatchPolicy.named(policy)));
    }

    public static Jobspec job(String shape) {
        return Jobspec.ofShape(shape).withDuration(600);
    }

    public static Allocation allocate(Scheduler scheduler, String shape) {
        return scheduler.allocate(job(shape)).orElseThrow();
    }

    public static Engine rabbitEngine(String policy) {
        return Engine.of(new Inventory(RABBIT), MatchPolicy.named(policy));
    }
}
