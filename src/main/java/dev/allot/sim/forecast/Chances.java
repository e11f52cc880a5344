package dev.allot.sim.forecast;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.JobRecord;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The likely starts of a snapshot's jobs: replays of drawn futures, widened by how such replays missed in the history. */
final class Chances {
    private static final long DAY = 86_400;

    /** The seconds after the present at which a job that never starts counts. */
    private static final long NEVER = Durations.END_OF_TIME;

    private final Runner runner;
    private final long present;
    private final Trace history;
    private final int samples;
    private final Misses misses;

    /** {@code present} is on the snapshot's clock. */
    Chances(Runner runner, Trace snapshot, long present, Forecaster.History log) {
        this.runner = runner;
        this.present = present;
        samples = log.samples();
        Trace whole = log.trace();
        long end = whole.origin() != Trace.UNDATED
                ? snapshot.origin() + present - whole.origin()
                : snapshot.origin() == Trace.UNDATED ? present : Long.MAX_VALUE - 1;
        history = new Hindsight(whole).until(end);
        if (history.jobs().isEmpty()) {
            throw new InputException(Location.of(whole.name()), "the history begins after the present");
        }
        misses = missesOf(log.asItWas());
    }

    /** The moments are those of submissions, evenly through the recent ones, so that busy times count for more. */
    private Misses missesOf(Runner asItWas) {
        long last = history.jobs().get(history.jobs().size() - 1).submit();
        long[] submits = history.jobs().stream()
                .filter(job -> job.recordedStart() != TraceJob.UNRECORDED && job.submit() >= last - Futures.RECENT)
                .mapToLong(TraceJob::submit)
                .distinct()
                .toArray();
        Trace lately = new Hindsight(history).since(last - Futures.RECENT);
        int moments = Math.min(samples, submits.length);
        return new Misses(IntStream.range(0, moments)
                .parallel()
                .mapToObj(i ->
                        Misses.at(submits[(int) ((2L * i + 1) * submits.length / (2L * moments))], lately, asItWas))
                .flatMap(List::stream)
                .toList());
    }

    boolean knowsMisses() {
        return misses.areEnough(false);
    }

    /** Takes the jobs' records by their limits. Returns by place the likely starts of those that matter and ever start. */
    Map<Integer, Forecast.Likely> starts(Trace snapshot, List<JobRecord> byLimits, IntPredicate matters) {
        int[] places = IntStream.range(0, byLimits.size())
                .filter(place -> matters.test(place) && byLimits.get(place).ran())
                .toArray();
        if (places.length == 0) {
            return Map.of();
        }
        BitSet awaited = new BitSet();
        Arrays.stream(places).forEach(awaited::set);
        long span = history.jobs().get(history.jobs().size() - 1).submit()
                - history.jobs().get(0).submit();
        // A short history that is repeated for a whole day may pile up a queue that never was.
        long horizon = Math.min(DAY, span)
                + 2
                        * (Arrays.stream(places)
                                        .mapToLong(place -> byLimits.get(place).start())
                                        .max()
                                        .orElseThrow()
                                - present);
        Futures futures = new Futures(snapshot, present, history);
        List<long[]> drawn = IntStream.range(0, samples)
                .parallel()
                .mapToObj(sample -> runner.untilSettled(futures.draw(sample, horizon), awaited::get, false))
                .map(records -> Arrays.stream(places)
                        .mapToObj(records::get)
                        .mapToLong(job -> job.ran() ? job.start() - present : NEVER)
                        .toArray())
                .toList();
        Map<Integer, Forecast.Likely> likely = new HashMap<>();
        for (int i = 0; i < places.length; i++) {
            int column = i;
            TraceJob job = snapshot.jobs().get(places[i]);
            long[] starts = drawn.stream().mapToLong(sample -> sample[column]).toArray();
            likely.put(
                    places[i],
                    Forecast.Likely.of(misses.widen(
                            starts,
                            job.course().past() == null,
                            Math.max(0, job.terms().begin() - present))));
        }
        return likely;
    }

    /** Returns the likely value of a time that follows from the run times alone. */
    Forecast.Likely of(Trace snapshot, ToLongFunction<List<TraceJob>> time) {
        Futures futures = new Futures(snapshot, present, history);
        return Forecast.Likely.of(IntStream.range(0, samples)
                .mapToLong(sample -> time.applyAsLong(futures.draw(sample, 0).jobs()))
                .toArray());
    }
}
