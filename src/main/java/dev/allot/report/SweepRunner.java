package dev.allot.report;

import dev.allot.sim.JobRecord;
import dev.allot.sim.Machine;
import dev.allot.sim.Recording;
import dev.allot.sim.Replay;
import dev.allot.sim.Scenario;
import dev.allot.sim.Schedule;
import dev.allot.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs the cells of a sweep side by side, and can tell at any time which rows are done. */
public final class SweepRunner {
    private final Sweep sweep;
    private final boolean isCompared;
    private final Map<Integer, Run> finished = new ConcurrentHashMap<>();

    /**
     * What is wanted of the runs beyond their figures. Its parts are called from any thread.
     *
     * @param timelines the charts of each row's first run
     * @param jobs takes each cell's measured jobs; null if no one will read them
     * @param progress called once for each job of each cell
     */
    public record Wanted(
            boolean timelines, boolean matchTimes, @Nullable ObjIntConsumer<List<JobRecord>> jobs, Runnable progress) {}

    public SweepRunner(Sweep sweep) {
        this(sweep, sweep.trials().size() > 1);
    }

    /** {@code isCompared} says whether there are other rows, which may have run other jobs. */
    public SweepRunner(Sweep sweep, boolean isCompared) {
        this.sweep = sweep;
        this.isCompared = isCompared;
    }

    /** Returns the runs in the cells' order. If this thread is interrupted, they stop at their next job. */
    public List<Run> run(List<Integer> cells, int threads, Wanted wanted) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Future<Run>> pending = cells.stream()
                    .map(cell -> pool.submit(() -> run(cell, wanted)))
                    .toList();
            List<Run> runs = new ArrayList<>();
            for (Future<Run> run : pending) {
                runs.add(run.get());
            }
            return runs;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : new CompletionException(e.getCause());
        } finally {
            pool.shutdownNow();
        }
    }

    /** Returns by row the runs of those whose repeats have all finished. */
    public NavigableMap<Integer, List<Run>> finishedRows() {
        NavigableMap<Integer, List<Run>> rows = new TreeMap<>();
        new TreeMap<>(finished)
                .forEach((cell, run) -> rows.computeIfAbsent(sweep.rowOf(cell), row -> new ArrayList<>())
                        .add(run));
        rows.values().removeIf(runs -> runs.size() < sweep.repeats().count());
        return rows;
    }

    private Run run(int cell, Wanted wanted) {
        Trial trial = sweep.trials().get(sweep.rowOf(cell));
        Machine machine = trial.testbed().machine();
        Scenario scenario = trial.scenarios().get();
        Replay replay = trial.whatIf().applyTo(trial.testbed().trace(), sweep.repeats(), sweep.repeatOf(cell));
        boolean timeline = wanted.timelines() && sweep.repeatOf(cell) == 0;
        ObjIntConsumer<List<JobRecord>> jobs = wanted.jobs();
        Schedule schedule = Simulation.run(
                machine, replay, scenario, new Recording(timeline || jobs != null, wanted.matchTimes(), () -> {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancellationException("interrupted");
                    }
                    wanted.progress().run();
                }));
        if (jobs != null) {
            jobs.accept(schedule.measuredJobs(), cell);
        }
        JobWaits waits = isCompared ? JobWaits.of(schedule.measuredJobs(), sweep.repeatOf(cell) == 0) : JobWaits.NONE;
        Run run = Run.of(
                trial, scenario, schedule, timeline ? ChartData.encode(machine, replay.trace(), schedule) : "", waits);
        finished.put(cell, run);
        return run;
    }
}
