package dev.allot.bench;

import dev.allot.engine.Engine;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.Dispatcher;
import dev.allot.queue.QueueSettings;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One pass over 200 waiting jobs on 1,000 shared nodes, as when a small job ends and another is submitted. */
public class BackfillBenchmark extends Defaults {
    private static final int WAITING = 200;

    @Param({"easy", "hybrid"})
    public String queue = "";

    private final RequestKind oneCore = new RequestKind(Jobspec.ofShape("node/slot/core"));
    private Dispatcher dispatcher;
    private Ticket small;

    /** Every node keeps two cores free, so that some waiting jobs fit but for the reservations. */
    @Setup
    public void fillQueue() {
        QueueSettings settings = new QueueSettings(
                QueuePolicy.named(queue),
                PassTiming.INSTANT,
                Integer.MAX_VALUE,
                64,
                QueueRules.PLAIN,
                Reservations.PINNED);
        Engine engine = Engine.of(new Inventory(Machines.graph(1000)), MatchPolicy.named("lonode"));
        dispatcher = new Dispatcher(engine, settings, MatchMeter.NONE);
        Random random = new Random(1);
        for (int node = 0; node < 1000; node++) {
            submit("node/slot/core=30", Machines.HOUR + random.nextInt(80_000));
        }
        submit("node=1000/slot/core=32", Machines.HOUR);
        for (int job = 1; job < WAITING; job++) {
            submit("node=" + (1 << random.nextInt(6)) + "/slot/core=" + (2 << random.nextInt(5)), 100_000);
        }
        small = dispatcher.submitted(new Submission("small", 0, 60, oneCore));
        dispatcher.caughtUp();
    }

    private void submit(String shape, long estimate) {
        dispatcher.submitted(new Submission(shape, 0, estimate, new RequestKind(Jobspec.ofShape(shape))));
    }

    @Benchmark
    public Decision pass() {
        dispatcher.ended(small, Ending.COMPLETED);
        small = dispatcher.submitted(new Submission("small", 0, 60, oneCore));
        return dispatcher.caughtUp().get(0);
    }
}
