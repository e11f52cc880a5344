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
import dev.allot.queue.site.SiteRules;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.Membership;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.site.Site;
import dev.allot.site.load.LoadedSite;
import dev.allot.site.machine.SiteGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * One run of Slurm's backfill over a deep queue of look-alike jobs, on 200 shared nodes that each have two cores free.
 * Every third job would fit but for the reservations ahead of it; the last in line is short enough, and starts.
 */
public class SlurmBackfillBenchmark extends Defaults {
    private static final int NODES = 200;
    private static final long DAY = 24 * Machines.HOUR;

    @Param({"200", "2000"})
    public int waiting;

    private final RequestKind oneCore = new RequestKind(Jobspec.ofShape("node/slot/core"));
    private SiteRules rules;
    private Dispatcher dispatcher;
    private long submitted;
    private long now;

    /** A run takes a second of the queue's time, so each iteration begins anew, long before any job ends. */
    @Setup(Level.Iteration)
    public void fillQueue() throws IOException {
        Path conf = Files.writeString(Files.createTempFile("slurm", ".conf"), """
                SchedulerParameters=bf_interval=1,bf_window=14400,bf_max_job_test=5000
                NodeName=n[1-%d] CPUs=32
                PartitionName=main Nodes=ALL Default=YES
                """.formatted(NODES));
        Site site = new LoadedSite(conf, List.of()).site();
        Files.delete(conf);
        Inventory machine = new Inventory(SiteGraph.of(site.hardware()));
        rules = new SiteRules(site, machine, new SiteRules.Needs(false, false, List.of()));
        QueueSettings settings = new QueueSettings(
                QueuePolicy.named("slurm"), PassTiming.INSTANT, Integer.MAX_VALUE, 1, rules.rules(), Reservations.AUTO);
        dispatcher = new Dispatcher(Engine.of(machine, MatchPolicy.named("slurm")), settings, MatchMeter.NONE);
        now = 0;
        Random random = new Random(1);
        for (int node = 0; node < NODES; node++) {
            submit(new RequestKind(Jobspec.ofShape("node/slot/core=30")), 3 * DAY + random.nextInt((int) DAY));
        }
        dispatcher.caughtUp();
        submit(new RequestKind(Jobspec.ofShape("node=" + NODES / 2 + "/slot/core=32")), DAY);
        for (int batch = 0; batch < waiting / 20; batch++) {
            String shape = batch % 3 == 2
                    ? "node/slot/core=2"
                    : "node=" + (1 << random.nextInt(4)) + "/slot/core=" + (4 << random.nextInt(4));
            RequestKind kind = new RequestKind(Jobspec.ofShape(shape));
            long estimate = DAY * (batch % 3 == 2 ? 5 : 1 + random.nextInt(3));
            for (int job = 0; job < 20; job++) {
                submit(kind, estimate);
            }
        }
    }

    private void submit(RequestKind kind, long estimate) {
        dispatcher.submittedToAny(rules.entries(
                new Submission(submitted++, "job", "", "user", now, estimate, kind, JobTerms.NONE, Membership.NONE)));
    }

    @Benchmark
    public Ticket pass() {
        dispatcher.timePassed(++now);
        submit(oneCore, 60);
        List<Decision> started = dispatcher.caughtUp();
        Ticket last = started.get(started.size() - 1).job();
        dispatcher.ended(last, Ending.COMPLETED);
        return last;
    }
}
