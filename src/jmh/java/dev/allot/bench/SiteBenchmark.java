package dev.allot.bench;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.Machine;
import dev.allot.sim.Recording;
import dev.allot.sim.Replay;
import dev.allot.sim.Scenario;
import dev.allot.sim.Schedule;
import dev.allot.sim.Simulation;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.read.TraceFiles;
import dev.allot.site.Site;
import dev.allot.site.load.LoadedSite;
import dev.allot.site.machine.SiteGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * A generated site under the {@code slurm} queue: whole-node jobs of 1,000 users with fair share, at 93% load.
 *
 * <p>{@code -p nodes=5860 -p jobs=600000} is a year. Run as a program with those two numbers and a folder, it writes
 * the site and its log there, for timing {@code allot simulate}.
 */
public class SiteBenchmark extends Defaults {
    private static final double LOAD = 0.93;
    private static final double SECONDS_BETWEEN_JOBS = 365 * 86_400.0 / 600_000;
    private static final int[] LIMIT_MINUTES = {20, 60, 60, 120, 240, 360, 720, 1440};
    private static final int CORES = 128;

    @Param("1000")
    public int nodes;

    @Param("2000")
    public int jobs;

    private Machine machine;
    private Trace trace;

    public static void main(String[] args) throws IOException {
        write(Integer.parseInt(args[0]), Integer.parseInt(args[1]), Files.createDirectories(Path.of(args[2])));
    }

    @Setup
    public void generate() throws IOException {
        Path folder = Files.createTempDirectory("allot-site");
        write(nodes, jobs, folder);
        Site site = new LoadedSite(folder, List.of()).site();
        machine = new Machine(SiteGraph.of(site.hardware()));
        trace = TraceFiles.read(folder.resolve("jobs.txt"), new TraceContext(null, true, machine::inventory, site));
        PathUtils.deleteDirectory(folder);
    }

    @Benchmark
    public Schedule replay() {
        Scenario scenario = new Scenario(
                MatchPolicy.named("slurm"),
                QueuePolicy.named("slurm"),
                PassTiming.INSTANT,
                Reservations.AUTO,
                Integer.MAX_VALUE,
                1,
                0);
        return Simulation.run(machine, Replay.of(trace), scenario, new Recording(false, false, () -> {}));
    }

    private static void write(int nodes, int jobs, Path folder) throws IOException {
        Random random = new Random(1);
        Files.writeString(folder.resolve("slurm.conf"), """
                ClusterName=generated
                PriorityWeightAge=1000
                PriorityWeightFairshare=3000
                PriorityWeightJobSize=1000
                NodeName=n[1-%d] Sockets=2 CoresPerSocket=%d RealMemory=256000
                PartitionName=main Nodes=ALL Default=YES OverSubscribe=EXCLUSIVE
                """.formatted(nodes, CORES / 2));
        StringBuilder accounts = new StringBuilder();
        for (int user = 0; user < 1000; user++) {
            if (user % 10 == 0) {
                accounts.append("Parent - root\nAccount - a%d:Fairshare=%d\nParent - a%1$d\n"
                        .formatted(user / 10, 1 + random.nextInt(100)));
            }
            accounts.append("User - u" + user + "\n");
        }
        Files.writeString(folder.resolve("accounts.cfg"), accounts);
        Files.writeString(folder.resolve("jobs.txt"), log(nodes, jobs, random));
    }

    /** Three jobs in ten take one node and a few a sixth of the machine. Times are scaled to give the load. */
    private static CharSequence log(int nodes, int jobs, Random random) {
        int[] widths = random.doubles(jobs)
                .mapToInt(draw -> (int) Math.pow(nodes / 6.0, Math.pow(draw, 2)))
                .toArray();
        int[] limits = random.ints(jobs, 0, LIMIT_MINUTES.length)
                .map(index -> LIMIT_MINUTES[index])
                .toArray();
        double[] used = random.doubles(jobs).map(draw -> Math.pow(draw, 1.5)).toArray();
        double work = IntStream.range(0, jobs)
                .mapToDouble(job -> 60.0 * widths[job] * limits[job] * used[job])
                .sum();
        double scale = LOAD * nodes * jobs * SECONDS_BETWEEN_JOBS / work;
        StringBuilder log = new StringBuilder("JobID|User|Account|Submit|ElapsedRaw|TimelimitRaw|ReqTRES\n");
        double submit = 1_700_000_000;
        for (int job = 0; job < jobs; job++) {
            submit -= SECONDS_BETWEEN_JOBS * Math.log(1 - random.nextDouble());
            int user = (int) (1000 * Math.pow(random.nextDouble(), 2));
            long limit = (long) Math.ceil(limits[job] * scale);
            log.append("%d|u%d|a%d|%d|%d|%d|cpu=%d,node=%d\n"
                    .formatted(
                            job + 1,
                            user,
                            user / 10,
                            (long) submit,
                            (long) Math.ceil(60 * limit * used[job]),
                            limit,
                            CORES * widths[job],
                            widths[job]));
        }
        return log;
    }
}
