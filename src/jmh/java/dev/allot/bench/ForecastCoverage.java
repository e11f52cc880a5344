package dev.allot.bench;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.Machine;
import dev.allot.sim.Scenario;
import dev.allot.sim.forecast.Forecast;
import dev.allot.sim.forecast.Forecaster;
import dev.allot.sim.forecast.Hindsight;
import dev.allot.sim.forecast.Runner;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.TraceJob;
import dev.allot.sim.trace.read.TraceFiles;
import dev.allot.site.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Holds forecasts to the waits that an SWF log records. Takes the log, and how many moments to try.
 *
 * <p>The moments lie evenly over the last three quarters of the log, each at the next submission. A forecast is given
 * the queue as it stood, the log so far as its history, and that submission as the job asked about. The policy is
 * {@code easy}. Of the jobs that waited, at most 20 of a moment count.
 */
public final class ForecastCoverage {
    private static final int SAMPLES = 20;
    private static final int MOST_OF_A_MOMENT = 20;

    private record Outcome(long recorded, long byLimits, Forecast.Likely likely) {}

    private ForecastCoverage() {}

    public static void main(String[] args) {
        Trace log = TraceFiles.read(Path.of(args[0]), new TraceContext(Processor.NODE, false, () -> null, Site.NONE));
        Runner runner = new Runner(
                Machine.flat(log.processors(), Processor.NODE),
                () -> new Scenario(
                        MatchPolicy.named("first"),
                        QueuePolicy.named("easy"),
                        PassTiming.INSTANT,
                        Reservations.AUTO,
                        Integer.MAX_VALUE,
                        1,
                        0));
        int moments = Integer.parseInt(args[1]);
        long first = log.jobs().get(0).submit();
        long length = log.jobs().get(log.jobs().size() - 1).submit() - first;
        List<Outcome> waiting = new ArrayList<>();
        List<Outcome> submitted = new ArrayList<>();
        for (int i = 0; i < moments; i++) {
            long from = first + length / 4 + 3 * length / 4 * i / moments;
            TraceJob next = log.jobs().stream()
                    .filter(job -> job.submit() >= from)
                    .findFirst()
                    .orElseThrow();
            List<TraceJob> jobs = new ArrayList<>();
            for (TraceJob job : new Hindsight(log).from(next.submit() - 1, 0).jobs()) {
                jobs.add(job.toItsLimit());
            }
            long present = next.submit() - 1;
            jobs.add(next.shifted(-1).toItsLimit());
            Map<String, Long> recorded = new HashMap<>();
            jobs.forEach(job -> recorded.put(job.id(), job.recordedStart() - present));
            Forecast forecast = new Forecaster(
                            runner,
                            log.withJobs(jobs, log.requests()),
                            null,
                            new Forecaster.History(log, runner, SAMPLES))
                    .forecast();
            judge(forecast.jobs(), recorded, waiting);
            judge(forecast.submissions(), recorded, submitted);
        }
        print("waiting", waiting);
        print("submitted", submitted);
    }

    private static void judge(List<Forecast.Start> jobs, Map<String, Long> recorded, List<Outcome> outcomes) {
        int count = Math.min(jobs.size(), MOST_OF_A_MOMENT);
        for (int i = 0; i < count; i++) {
            Forecast.Start job = jobs.get((int) ((long) i * jobs.size() / count));
            if (job.start() != null && job.likely() != null && recorded.get(job.jobId()) >= 0) {
                outcomes.add(new Outcome(recorded.get(job.jobId()), job.start(), job.likely()));
            }
        }
    }

    private static void print(String which, List<Outcome> all) {
        System.out.printf(
                "%s: %d jobs; in the range %.0f%%, before %.0f%%, after %.0f%%; hours, mean and median: recorded %s, error by limits %s, error of the likely %s, width %s%n",
                which,
                all.size(),
                percent(all, each -> each.likely.low() <= each.recorded && each.recorded <= each.likely.high()),
                percent(all, each -> each.recorded < each.likely.low()),
                percent(all, each -> each.recorded > each.likely.high()),
                hours(all, Outcome::recorded),
                hours(all, each -> Math.abs(each.byLimits - each.recorded)),
                hours(all, each -> Math.abs(each.likely.median() - each.recorded)),
                hours(all, each -> each.likely.high() - each.likely.low()));
    }

    private static double percent(List<Outcome> all, Predicate<Outcome> which) {
        return 100.0 * all.stream().filter(which).count() / all.size();
    }

    private static String hours(List<Outcome> all, ToLongFunction<Outcome> seconds) {
        double[] hours = all.stream()
                .mapToDouble(each -> seconds.applyAsLong(each) / 3600.0)
                .sorted()
                .toArray();
        return hours.length == 0
                ? "none"
                : "%.1f %.1f".formatted(Arrays.stream(hours).average().orElseThrow(), hours[hours.length / 2]);
    }
}
