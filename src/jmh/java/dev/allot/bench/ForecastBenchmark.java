package dev.allot.bench;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.Machine;
import dev.allot.sim.Scenario;
import dev.allot.sim.forecast.Forecast;
import dev.allot.sim.forecast.Forecaster;
import dev.allot.sim.forecast.Runner;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Outset;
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
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * A forecast by limits for a full machine and a long queue, under the {@code slurm} queue with age, size and fair share. Run as a program with
 * the nodes, the waiting jobs, a folder and whether nodes are shared, it writes the site and the snapshot there, for timing {@code allot forecast}.
 */
@OutputTimeUnit(TimeUnit.SECONDS)
public class ForecastBenchmark extends Defaults {
    private static final long PRESENT = 1_700_000_000;
    private static final int[] LIMIT_MINUTES = {20, 60, 60, 120, 240, 360, 720, 1440};
    private static final int CORES = 128;
    private static final int[] SHARED_CORES = {2, 8, 32, 64};
    private static final int JOBS_ON_SHARED_NODE = 4;

    @Param("1000")
    public int nodes;

    @Param("10000")
    public int waiting;

    /** If so, four jobs run on each node, and those that wait ask for 12 mixes of cores and memory. */
    @Param("false")
    public boolean shared;

    private Machine machine;
    private Trace snapshot;

    public static void main(String[] args) throws IOException {
        write(
                Integer.parseInt(args[0]),
                Integer.parseInt(args[1]),
                args.length > 3 && Boolean.parseBoolean(args[3]),
                Files.createDirectories(Path.of(args[2])));
    }

    @Setup
    public void generate() throws IOException {
        Path folder = Files.createTempDirectory("allot-snapshot");
        write(nodes, waiting, shared, folder);
        Site site = new LoadedSite(folder, List.of()).site();
        machine = new Machine(SiteGraph.of(site.hardware()));
        snapshot = TraceFiles.read(
                folder.resolve("queue.txt"),
                new TraceContext(null, true, machine::inventory, site, site, null, Outset.snapshot(null, List.of())));
        PathUtils.deleteDirectory(folder);
    }

    @Benchmark
    public Forecast forecast() {
        return new Forecaster(
                        new Runner(
                                machine,
                                () -> new Scenario(
                                        MatchPolicy.named("slurm"),
                                        QueuePolicy.named("slurm"),
                                        PassTiming.INSTANT,
                                        Reservations.AUTO,
                                        Integer.MAX_VALUE,
                                        1,
                                        0)),
                        snapshot,
                        null,
                        null)
                .forecast();
    }

    /** Half the jobs take one node, and a few an eighth of the machine. They came within the last three days. */
    private static void write(int nodes, int waiting, boolean shared, Path folder) throws IOException {
        Random random = new Random(1);
        Files.writeString(folder.resolve("slurm.conf"), """
                PriorityWeightAge=1000
                PriorityWeightFairshare=3000
                PriorityWeightJobSize=1000
                NodeName=n[1-%d] Sockets=2 CoresPerSocket=%d RealMemory=256000
                PartitionName=main Nodes=ALL Default=YES OverSubscribe=%s
                SelectTypeParameters=CR_Core_Memory
                """.formatted(nodes, CORES / 2, shared ? "NO" : "EXCLUSIVE"));
        StringBuilder rows =
                new StringBuilder("JobID|User|Account|Submit|Start|ElapsedRaw|TimelimitRaw|State|ReqTRES|NodeList\n");
        for (int id = 1, taken = 0, waits = 0; waits < waiting; id++) {
            boolean runs = taken < nodes * (shared ? JOBS_ON_SHARED_NODE : 1);
            int busy = taken % nodes;
            int width = Math.min(
                    runs ? nodes - busy : nodes, (int) Math.pow(nodes / 8.0, Math.pow(random.nextDouble(), 3)));
            int limit = LIMIT_MINUTES[random.nextInt(LIMIT_MINUTES.length)];
            int user = (int) (1000 * Math.pow(random.nextDouble(), 2));
            long elapsed = runs ? random.nextInt(60 * limit) : 0;
            int cores = !shared
                    ? CORES
                    : runs ? CORES / JOBS_ON_SHARED_NODE : SHARED_CORES[random.nextInt(SHARED_CORES.length)];
            int mebibytes = 1000 * cores * (shared && !runs ? 1 + random.nextInt(3) : 1);
            rows.append("%d|u%d|a%d|%d|%s|%d|%d|%s|cpu=%d,mem=%dM,node=%d|%s\n"
                    .formatted(
                            id,
                            user,
                            user / 10,
                            PRESENT - 3 * 86_400L * (waiting - waits) / waiting,
                            runs ? PRESENT - elapsed : "Unknown",
                            elapsed,
                            limit,
                            runs ? "RUNNING" : "PENDING",
                            cores * width,
                            mebibytes * width,
                            width,
                            runs ? "n[%d-%d]".formatted(busy + 1, busy + width) : "None assigned"));
            taken += runs ? width : 0;
            waits += runs ? 0 : 1;
        }
        Files.writeString(folder.resolve("queue.txt"), rows);
    }
}
