package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.allot.graph.ResourceGraph;
import dev.allot.sim.Scenario;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.whatif.Repeats;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Trials to be run, each several times. A cell is one run; they count from 0, through the repeats of each trial in turn. */
public record Sweep(List<Trial> trials, Repeats repeats) {
    public int cells() {
        return trials.size() * repeats.count();
    }

    /** Returns the cells that fall to one {@link Shard}. */
    public List<Integer> share(int shard, int shards) {
        return IntStream.range(0, cells())
                .filter(cell -> cell % shards == shard - 1)
                .boxed()
                .toList();
    }

    public int rowOf(int cell) {
        return cell / repeats.count();
    }

    public int repeatOf(int cell) {
        return cell % repeats.count();
    }

    public List<Label> labels() {
        return Label.of(trials.stream()
                .map(trial -> {
                    Scenario scenario = trial.scenarios().get();
                    return Label.withPolicies(
                            trial.settings(),
                            scenario.match().name(),
                            scenario.queue().name());
                })
                .toList());
    }

    /** Returns those of the machines' files, each once. */
    public List<String> warnings() {
        return trials.stream()
                .flatMap(trial -> trial.testbed().warnings().stream())
                .distinct()
                .toList();
    }

    /** Returns about how many steps of progress these cells make. */
    public long steps(List<Integer> cells) {
        long[] byRow = trials.stream().mapToLong(Trial::steps).toArray();
        return cells.stream().mapToLong(cell -> byRow[rowOf(cell)]).sum();
    }

    /**
     * Returns a checksum of all that decides the results, to catch shards of different sweeps being merged. A sweep
     * that an earlier release could run has the sum that it gave.
     */
    public String digest() {
        Checksum sum = new CRC32C();
        trials.stream().map(Trial::testbed).distinct().forEach(testbed -> {
            addTrace(sum, testbed.trace());
            addGraph(sum, testbed.machine().graph());
        });
        for (Trial trial : trials) {
            Scenario cell = trial.scenarios().get();
            add(sum, cell.match().name(), cell.queue().name(), cell.timing(), cell.reservations());
            add(sum, cell.queueDepth(), cell.reservationDepth());
            if (cell.spanCost() > 0) {
                add(sum, cell.spanCost());
            }
            trial.settings().forEach((key, value) -> add(sum, key, value));
        }
        if (repeats.count() > 1) {
            add(sum, repeats.count(), repeats.jitter(), repeats.seed());
        }
        return Long.toHexString(sum.getValue());
    }

    private static void addTrace(Checksum sum, Trace trace) {
        trace.requests().forEach(request -> add(sum, request.jobspec().resources(), request.label()));
        trace.jobs()
                .forEach(job -> add(
                        sum,
                        job.id(),
                        job.submit(),
                        job.runTime(),
                        job.estimate(),
                        job.request().index()));
        trace.jobs()
                .forEach(job -> job.course()
                        .sizes()
                        .forEach(size -> add(sum, size.request().index(), size.pace())));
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
        trace.reservations().forEach(each -> add(sum, each.from(), each.to()));
        trace.statusChanges()
                .forEach(change ->
                        add(sum, change.time(), change.path(), requireNonNullElse(change.cap(), change.up())));
    }

    private static void addGraph(Checksum sum, ResourceGraph graph) {
        for (int v = 0; v < graph.vertexLimit(); v++) {
            if (graph.isPresent(v)) {
                add(sum, graph.vertex(v), graph.path(v, ResourceGraph.CONTAINMENT));
            }
        }
    }

    private static void add(Checksum sum, @Nullable Object... values) {
        sum.update(Arrays.toString(values).getBytes(UTF_8));
    }
}
