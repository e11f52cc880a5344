package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.graph.ResourceGraph;
import dev.allot.sim.Machine;
import dev.allot.sim.Recording;
import dev.allot.sim.Replay;
import dev.allot.sim.Scenario;
import dev.allot.sim.Schedule;
import dev.allot.sim.Simulation;
import dev.allot.sim.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** One trace on one machine under several scenarios, which can run once. */
public record Sweep(Machine machine, Trace trace, List<Scenario> cells) {

    public Workload workload() {
        return Workload.of(trace, machine);
    }

    /** Returns the cells that fall to one {@link Shard}. */
    public Sweep share(int shard, int shards) {
        List<Scenario> share = new ArrayList<>();
        for (long cell = shard - 1L; cell < cells.size(); cell += shards) {
            share.add(cells.get((int) cell));
        }
        return new Sweep(machine, trace, share);
    }

    /**
     * Simulates every cell and returns the runs in the cells' order.
     *
     * @param progress called from any thread, once for each job of each cell
     */
    public List<Run> run(int threads, boolean timelines, Runnable progress) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<CompletableFuture<Run>> runs = cells.stream()
                    .map(cell -> CompletableFuture.supplyAsync(() -> run(cell, timelines, progress), pool))
                    .toList();
            return runs.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        } finally {
            pool.shutdownNow();
        }
    }

    private Run run(Scenario cell, boolean timeline, Runnable progress) {
        Schedule schedule = Simulation.run(machine, Replay.of(trace), cell, new Recording(timeline, true, progress));
        return Run.of(cell, schedule, timeline ? ChartData.encode(machine, schedule) : "");
    }

    /** Returns a checksum of all that decides the results, to catch shards of different sweeps being merged. */
    public String digest() {
        Checksum sum = new CRC32C();
        trace.requests().forEach(request -> add(sum, request.jobspec().resources(), request.label()));
        trace.jobs()
                .forEach(job -> add(
                        sum,
                        job.id(),
                        job.submit(),
                        job.runTime(),
                        job.estimate(),
                        job.request().index()));
        if (trace.hasRules()) {
            add(sum, trace.site().checksum());
            trace.jobs()
                    .forEach(job -> add(
                            sum,
                            job.user(),
                            job.terms(),
                            job.course(),
                            job.request().tasks()));
        }
        trace.statusChanges().forEach(change -> add(sum, change.time(), change.path(), change.up()));
        ResourceGraph graph = machine.graph();
        for (int v = 0; v < graph.vertexLimit(); v++) {
            if (graph.isPresent(v)) {
                add(sum, graph.vertex(v), graph.path(v, ResourceGraph.CONTAINMENT));
            }
        }
        for (Scenario cell : cells) {
            add(sum, cell.match().name(), cell.queue().name(), cell.timing(), cell.reservations());
            add(sum, cell.queueDepth(), cell.reservationDepth());
            if (cell.spanCost() > 0) {
                add(sum, cell.spanCost());
            }
        }
        return Long.toHexString(sum.getValue());
    }

    private static void add(Checksum sum, @Nullable Object... values) {
        sum.update(Arrays.toString(values).getBytes(UTF_8));
    }
}
