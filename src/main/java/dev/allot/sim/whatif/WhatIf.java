package dev.allot.sim.whatif;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.Replay;
import dev.allot.sim.metrics.Scope;
import dev.allot.sim.metrics.TimeSpan;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a trace's jobs are changed, and which of them are measured.
 *
 * @param load divides the gaps between submissions
 * @param from null for the trace's beginning, as {@code to} is for its end
 */
public record WhatIf(
        double load,
        Estimates estimates,
        @Nullable Moment from,
        @Nullable Moment to) {
    public static final WhatIf AS_LOGGED = new WhatIf(1, Estimates.LOGGED, null, null);

    public static String spell(double factor) {
        return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString();
    }

    /**
     * Returns the logged submit times of the jobs that are measured.
     *
     * @throws InputException if there are no such jobs, or the load puts some beyond the calendar
     */
    public TimeSpan measured(Trace trace) {
        TimeSpan span = new TimeSpan(
                from == null ? 0 : from.onClockOf(trace), to == null ? Long.MAX_VALUE : to.onClockOf(trace));
        long last = trace.jobs().get(trace.jobs().size() - 1).submit();
        if (trace.jobs().stream().noneMatch(job -> span.contains(job.submit()))) {
            throw new InputException(
                    Location.of(trace.name()),
                    "no job was submitted" + (from == null ? "" : " from " + from) + (to == null ? "" : " to " + to)
                            + "; the trace's were from "
                            + spell(trace.jobs().get(0).submit(), trace) + " to " + spell(last, trace));
        }
        if (underLoad(last, trace) >= Durations.END_OF_TIME) {
            throw new InputException(
                    Location.of(trace.name()),
                    "a load of " + spell(load) + " stretches the trace beyond the limit of 100 years");
        }
        return span;
    }

    private static String spell(long time, Trace trace) {
        return trace.origin() == Trace.UNDATED
                ? Durations.format(time)
                : trace.dateAt(time).toString();
    }

    /** Returns one of the repeats, which count from 0. */
    public Replay applyTo(Trace trace, Repeats repeats, int repeat) {
        if (equals(AS_LOGGED) && repeat == 0) {
            return Replay.of(trace);
        }
        List<TraceJob> jobs = trace.jobs();
        SubmitOrder order = new SubmitOrder();
        long[] submits = new long[jobs.size()];
        for (int place = 0; place < submits.length; place++) {
            TraceJob job = jobs.get(place);
            submits[place] = order.keep(job, Math.max(0, underLoad(job.submit(), trace) + repeats.shift(repeat, job)));
        }
        int[] places = IntStream.range(0, submits.length)
                .boxed()
                .sorted(Comparator.comparingLong(place -> submits[place]))
                .mapToInt(place -> place)
                .toArray();
        List<TraceJob> changed = Arrays.stream(places)
                .mapToObj(place ->
                        jobs.get(place).shifted(submits[place] - jobs.get(place).submit()))
                .map(estimates.under(trace.site()))
                .toList();
        TimeSpan logged = measured(trace);
        TimeSpan simulated = new TimeSpan(
                from == null ? 0 : underLoad(logged.from(), trace),
                to == null ? Long.MAX_VALUE : underLoad(logged.to(), trace));
        return new Replay(
                trace.withJobs(changed),
                new Scope(logged, simulated, place -> jobs.get(places[place]).submit()));
    }

    private long underLoad(long time, Trace trace) {
        long first = Math.min(time, trace.jobs().get(0).submit());
        return first + Math.round((time - first) / load);
    }
}
