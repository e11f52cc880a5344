package dev.allot.sim.whatif;

import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Limits;
import dev.allot.site.Site;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What jobs tell the scheduler of their run times.
 *
 * @param factor by which an estimate exceeds the run time; 0 for the trace's own
 */
public record Estimates(double factor) {
    public static final Estimates LOGGED = new Estimates(0);

    /** Reads {@code logged}, {@code exact} or a multiple such as {@code 1.5x}. */
    public static Estimates parse(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (word.equals("logged")) {
            return LOGGED;
        }
        double factor = word.equals("exact")
                ? 1
                : word.matches("\\d{1,4}(\\.\\d{1,6})?x?") ? Double.parseDouble(word.replace("x", "")) : 0;
        if (factor < 1) {
            throw new InputException(InputException.quote(text)
                    + " is not logged, exact, or a multiple of the run time from 1x to 9999x");
        }
        return new Estimates(factor);
    }

    /** No estimate is raised past a time limit that the job's own may have been held to, or it would be rejected. */
    UnaryOperator<TraceJob> under(Site site) {
        if (factor == 0) {
            return job -> job;
        }
        NavigableSet<Long> limits = site.allLimits()
                .filter(each -> site.enforcesLimits())
                .map(each -> each.amounts(Limits.Scope.JOB).get(Limits.TIME))
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
        return job -> {
            long run = job.course().earlierRuns().stream().reduce(job.runTime(), Math::max);
            long most = Math.min(
                    requireNonNullElse(limits.ceiling(job.estimate()), Durations.END_OF_TIME - 1),
                    queueLimit(site, job));
            long wanted = BigDecimal.valueOf(factor)
                    .multiply(BigDecimal.valueOf(run))
                    .setScale(0, RoundingMode.CEILING)
                    .longValue();
            return run == 0 ? job : job.lasting(job.runTime(), Math.min(wanted, Math.max(most, job.estimate())));
        };
    }

    private static long queueLimit(Site site, TraceJob job) {
        List<String> names =
                job.terms().queues().isEmpty() ? List.of("") : job.terms().queues();
        return names.stream()
                .map(site::queue)
                .filter(Objects::nonNull)
                .mapToLong(queue -> queue.most().getOrDefault(Limits.TIME, Long.MAX_VALUE))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public String toString() {
        return factor == 0 ? "logged" : factor == 1 ? "exact" : WhatIf.spell(factor) + "x";
    }
}
