package dev.allot.sim;

import dev.allot.io.Timestamp;
import dev.allot.notation.Durations;
import dev.allot.sim.metrics.Scope;
import dev.allot.sim.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Groups the jobs of a schedule in each of the ways in which a mean may hide who waits. */
public final class Breakdown {
    public static final String SIZE = "size";
    public static final String GPU = "gpu";
    public static final String WITH_GPUS = "with GPUs";
    public static final String WEEK = "week";
    public static final String DAY = "day";
    public static final String HOUR = "hour";

    /** The groupings, of which a schedule has those that its jobs give a meaning. */
    public static final List<String> NAMES =
            List.of(SIZE, "run_time", GPU, "queue", "account", "user", WEEK, DAY, HOUR);

    private static final long DAY_SECONDS = 86_400;
    private static final long WEEK_SECONDS = 7 * DAY_SECONDS;
    private static final List<Long> RUN_TIMES = List.of(60L, 600L, 3600L, 14_400L, 43_200L, DAY_SECONDS);

    private final Machine machine;
    private final Scope scope;
    private final Trace trace;
    private final List<String> types;
    private final int core;

    Breakdown(Machine machine, Replay replay) {
        this.machine = machine;
        scope = replay.figures();
        trace = replay.trace();
        types = machine.meteredTypes();
        core = types.indexOf("core");
    }

    /** Takes every job of the replay, by its place. */
    Map<String, List<JobGroup>> of(List<JobRecord> jobs) {
        int[] places = IntStream.range(0, jobs.size())
                .filter(place -> jobs.get(place).ran() && scope.measures(place))
                .toArray();
        Groups groups = new Groups(jobs, places);
        groups.ordered(SIZE, place -> sizeClass(jobs.get(place).placement()), this::sizeName);
        groups.ordered("run_time", place -> runTimeClass(jobs.get(place).job().runTime()), Breakdown::runTimeName);
        if (machine.total("gpu") > 0) {
            groups.ordered(
                    GPU,
                    place -> jobs.get(place).placement().requested(types.indexOf("gpu")) > 0 ? 0 : 1,
                    order -> order == 0 ? WITH_GPUS : "without");
        }
        groups.named("queue", job -> job.labels().queue());
        groups.named("account", job -> job.labels().account());
        groups.named("user", job -> job.job().user());
        LongSummaryStatistics submits =
                Arrays.stream(places).mapToLong(scope.loggedSubmit()).summaryStatistics();
        long span = submits.getMax() - submits.getMin();
        byTime(groups, WEEK, WEEK_SECONDS);
        if (span < 3 * WEEK_SECONDS) {
            byTime(groups, span < 3 * DAY_SECONDS ? HOUR : DAY, span < 3 * DAY_SECONDS ? 3600 : DAY_SECONDS);
        }
        return groups.all;
    }

    private long sizeClass(Placement placement) {
        long size = core < 0 ? placement.nodes() : placement.requested(core);
        return size <= 1 ? size : 2 * Long.highestOneBit(size - 1);
    }

    private String sizeName(long most) {
        return (most <= 2 ? "" : most / 2 + 1 + "-") + most + (core < 0 ? " node" : " core") + (most == 1 ? "" : "s");
    }

    private static long runTimeClass(long runTime) {
        int index = Collections.binarySearch(RUN_TIMES, runTime);
        return index < 0 ? -index - 1 : index;
    }

    private static String runTimeName(long index) {
        String lower = index == 0 ? "" : Durations.format(RUN_TIMES.get((int) index - 1));
        return index == RUN_TIMES.size()
                ? "over " + lower
                : (lower + (index == 0 ? "up" : "") + " to " + Durations.format(RUN_TIMES.get((int) index)));
    }

    /** Dated weeks begin on Mondays, and 1970 began on a Thursday. */
    private void byTime(Groups groups, String name, long length) {
        boolean isDated = trace.origin() != Trace.UNDATED;
        long lead = isDated ? 3 * DAY_SECONDS : 0;
        LongUnaryOperator shown = time -> isDated ? trace.dateAt(time).clock() + lead : time;
        groups.ordered(
                name,
                place -> shown.applyAsLong(scope.loggedSubmit().applyAsLong(place)) / length,
                index -> isDated
                        ? new Timestamp(index * length - lead, null)
                                .toString()
                                .substring(0, length < DAY_SECONDS ? 16 : 10)
                                .replace('T', ' ')
                        : name + " " + index);
    }

    private JobGroup group(String name, List<JobRecord> jobs) {
        Map<String, Double> held = new LinkedHashMap<>();
        Map<String, Double> requested = new LinkedHashMap<>();
        for (String typeName : machine.partTypes()) {
            int type = types.indexOf(typeName);
            held.put(typeName, sum(jobs, job -> (double) job.placement().amount(type) * job.runTime()));
            requested.put(typeName, sum(jobs, job -> (double) job.placement().requested(type) * job.runTime()));
        }
        Waits waits = Waits.of(jobs.stream().mapToLong(JobRecord::waited).toArray());
        return new JobGroup(
                name,
                jobs.size(),
                waits,
                sum(jobs, JobRecord::boundedSlowdown) / jobs.size(),
                held,
                requested,
                RecordedWaits.of(jobs));
    }

    private static double sum(List<JobRecord> jobs, ToDoubleFunction<JobRecord> value) {
        double sum = 0;
        for (JobRecord job : jobs) {
            sum += value.applyAsDouble(job);
        }
        return sum;
    }

    private final class Groups {
        private final Map<String, List<JobGroup>> all = new LinkedHashMap<>();
        private final List<JobRecord> jobs;
        private final int[] places;

        Groups(List<JobRecord> jobs, int[] places) {
            this.jobs = jobs;
            this.places = places;
        }

        void ordered(String grouping, IntToLongFunction key, LongFunction<String> name) {
            all.put(
                    grouping,
                    new TreeMap<>(split(key::applyAsLong))
                            .entrySet().stream()
                                    .map(entry -> group(name.apply(entry.getKey()), entry.getValue()))
                                    .toList());
        }

        /** The largest users of the machine come first. */
        void named(String grouping, Function<JobRecord, String> key) {
            Map<String, List<JobRecord>> split = split(place -> key.apply(jobs.get(place)));
            String unit = core < 0 ? "node" : "core";
            if (split.keySet().stream().anyMatch(name -> !name.isEmpty())) {
                all.put(
                        grouping,
                        split.entrySet().stream()
                                .map(entry -> group(entry.getKey(), entry.getValue()))
                                .sorted(Comparator.comparingDouble(
                                        group -> -group.held().getOrDefault(unit, 0.0)))
                                .toList());
            }
        }

        private <K> Map<K, List<JobRecord>> split(IntFunction<K> key) {
            Map<K, List<JobRecord>> split = new LinkedHashMap<>();
            for (int place : places) {
                split.computeIfAbsent(key.apply(place), fresh -> new ArrayList<>())
                        .add(jobs.get(place));
            }
            return split;
        }
    }
}
