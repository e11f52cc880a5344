package dev.allot.site.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates the list of {@code SchedulerParameters}. */
final class SchedulerParameters {
    /** Those that matter only to a controller short of time, which a replay never is. */
    private static final Pattern HARMLESS = Pattern.compile(
            "bf_continue|bf_yield_.*|bf_max_time|max_rpc_cnt|max_sched_time"
                    + "|sched_min_interval|build_queue_timeout|kill_invalid_depend|max_array_tasks|max_depend_depth|max_script_size"
                    + "|max_submit_line_size|enable_user_top|nohold_on_prolog_fail|no_env_cache|salloc_wait_nodes|sbatch_wait_nodes");

    private record Meaning(String key, Function<Setting, @Nullable Object> reader) {}

    private static final Map<String, Meaning> MEANINGS = Map.ofEntries(
            meaning("batch_sched_delay", "passes.delay", Setting::seconds),
            meaning("default_queue_depth", "passes.depth", Setting::limit),
            meaning("partition_job_depth", "passes.depth_per_queue", Setting::limit),
            meaning("sched_interval", "passes.interval", SchedulerParameters::interval),
            meaning("sched_max_job_start", "passes.starts", Setting::limit),
            meaning("defer", "passes.defer", SchedulerParameters::isOn),
            meaning("assoc_limit_stop", "passes.limits_block", SchedulerParameters::isOn),
            meaning("preempt_youngest_first", "preemption.youngest_first", SchedulerParameters::isOn),
            meaning("bf_interval", "backfill.interval", SchedulerParameters::interval),
            meaning("bf_window", "backfill.window", Setting::time),
            meaning("bf_resolution", "backfill.resolution", Setting::seconds),
            meaning("bf_max_job_test", "backfill.depth", Setting::limit),
            meaning("bf_max_job_user", "backfill.depth_per_user", Setting::limit),
            meaning("bf_max_job_part", "backfill.depth_per_queue", Setting::limit),
            meaning("bf_max_job_user_part", "backfill.depth_per_user_in_queue", Setting::limit),
            meaning("bf_max_job_assoc", "backfill.depth_per_association", Setting::limit),
            meaning(
                    "bf_max_job_array_resv",
                    "backfill.depth_per_array",
                    each -> each.isIdle() ? Long.valueOf(1) : each.count()),
            meaning("bf_max_job_start", "backfill.starts", Setting::limit),
            meaning("bf_job_part_count_reserve", "backfill.reservations_per_queue", Setting::limit),
            meaning("bf_min_age_reserve", "backfill.min_age", Setting::seconds),
            meaning("bf_min_prio_reserve", "backfill.min_priority", Setting::limit));

    private SchedulerParameters() {}

    /** Replaces all the parameters. */
    static void read(Setting list, Target top) {
        MEANINGS.values().stream()
                .filter(meaning -> !meaning.key.startsWith("preemption"))
                .forEach(meaning -> top.put(meaning.key, null, list));
        List<String> unknown = new ArrayList<>();
        for (String entry : SlurmValues.list(list.value())) {
            String[] pair = entry.split("=", 2);
            Setting parameter = list.with(pair[0], pair.length > 1 ? pair[1] : "yes");
            if (!translate(parameter, top) && !HARMLESS.matcher(parameter.key()).matches()) {
                unknown.add(entry);
            }
        }
        top.unmodelled(list, unknown);
    }

    /** Returns whether the parameter is modelled. */
    static boolean translate(Setting parameter, Target top) {
        Meaning meaning = MEANINGS.get(parameter.key());
        if (meaning != null) {
            top.put(meaning.key, meaning.reader.apply(parameter), parameter);
        }
        return meaning != null;
    }

    private static Map.Entry<String, Meaning> meaning(
            String name, String key, Function<Setting, @Nullable Object> reader) {
        return Map.entry(name, new Meaning(key, reader));
    }

    private static Object isOn(Setting flag) {
        return flag.isYes();
    }

    /** -1 turns a timer off; 0 would run it without pause. */
    private static @Nullable Object interval(Setting interval) {
        return interval.isNothing() ? "0s" : interval.isIdle() ? "1s" : interval.seconds();
    }
}
