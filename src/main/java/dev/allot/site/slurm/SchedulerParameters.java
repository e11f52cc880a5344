package dev.allot.site.slurm;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Translates the list of {@code SchedulerParameters}. Slurm does not split it: it takes the first place where a name
 * stands, reads the digits that follow, and keeps its default if they are out of range.
 */
final class SchedulerParameters {
    /** Those that matter only to a controller short of time, which a replay never is, or to no schedule. */
    private static final Pattern HARMLESS = Pattern.compile(
            "bf_continue|bf_yield_.*|bf_max_time|max_rpc_c(ou)?nt"
                    + "|max_sched_time|sched_min_interval|build_queue_timeout|kill_invalid_depend|max_array_tasks|max_depend_depth"
                    + "|max_script_size|max_submit_line_size|enable_user_top|nohold_on_prolog_fail|no_env_cache|s(alloc|batch)_wait_nodes"
                    + "|(en|dis)able_hetjob_steps|disable_job_shrink|step_retry_.*|no_backup_scheduling|ignore_\\w+_validation");

    private static final long ANY = Integer.MAX_VALUE;
    private static final long MONTH = 30 * 86_400;
    private static final String USER_DEPTH = "backfill.depth_per_user";
    private static final Pattern DIGITS = Pattern.compile("[-+]?\\d{1,18}");

    private enum Kind {
        /** It is on if it is named. */
        FLAG,
        SECONDS,
        MINUTES,
        /** Seconds between the runs of a pass, or -1 for no such pass. */
        TIMER,
        /** Seconds after which a job is eligible at the next. */
        DELAY,
        /** A count of which 0 is no limit. */
        LIMIT,
        /** A count of which 0 still lets the first through. */
        DEPTH
    }

    private record Meaning(String name, String key, Kind kind, long least, long most) {}

    /** Of two with one key, the later holds. */
    private static final List<Meaning> MEANINGS = List.of(
            new Meaning("batch_sched_delay", "passes.delay", Kind.SECONDS, 0, ANY),
            new Meaning("default_queue_depth", "passes.depth", Kind.DEPTH, 0, ANY),
            new Meaning("partition_job_depth", "passes.depth_per_queue", Kind.LIMIT, 0, ANY),
            new Meaning("sched_interval", "passes.interval", Kind.TIMER, 0, ANY),
            new Meaning("sched_max_job_start", "passes.starts", Kind.LIMIT, 0, ANY),
            new Meaning("defer", "passes.defer", Kind.FLAG, 0, 0),
            new Meaning("assoc_limit_stop", "passes.limits_block", Kind.FLAG, 0, 0),
            new Meaning("preempt_youngest_first", "preemption.youngest_first", Kind.FLAG, 0, 0),
            new Meaning("requeue_delay", "jobs.requeue_delay", Kind.DELAY, 0, ANY),
            new Meaning("bf_interval", "backfill.interval", Kind.TIMER, 1, 10_800),
            new Meaning("bf_window", "backfill.window", Kind.MINUTES, 1, MONTH / 60),
            new Meaning("bf_resolution", "backfill.resolution", Kind.SECONDS, 1, 3600),
            new Meaning("bf_licenses", "backfill.licences", Kind.FLAG, 0, 0),
            new Meaning("max_job_bf", "backfill.depth", Kind.LIMIT, 1, 1_000_000),
            new Meaning("bf_max_job_test", "backfill.depth", Kind.LIMIT, 1, 1_000_000),
            new Meaning("bf_max_job_user", USER_DEPTH, Kind.LIMIT, 0, ANY),
            new Meaning("bf_max_job_part", "backfill.depth_per_queue", Kind.LIMIT, 0, ANY),
            new Meaning("bf_max_job_user_part", "backfill.depth_per_user_in_queue", Kind.LIMIT, 0, ANY),
            new Meaning("bf_max_job_assoc", "backfill.depth_per_association", Kind.LIMIT, 0, ANY),
            new Meaning("bf_max_job_array_resv", "backfill.depth_per_array", Kind.DEPTH, 0, 1000),
            new Meaning("bf_max_job_start", "backfill.starts", Kind.LIMIT, 0, 10_000),
            new Meaning("bf_job_part_count_reserve", "backfill.reservations_per_queue", Kind.LIMIT, 0, 100_000),
            new Meaning("bf_min_age_reserve", "backfill.min_age", Kind.SECONDS, 0, MONTH),
            new Meaning("bf_min_prio_reserve", "backfill.min_priority", Kind.LIMIT, 0, (1L << 32) - 1));

    private SchedulerParameters() {}

    /** Replaces all the parameters. */
    static void read(Setting list, Target top) {
        top.put("passes.enabled", null, list);
        MEANINGS.stream()
                .filter(meaning -> meaning.key.matches("(passes|backfill)\\..*"))
                .forEach(meaning -> top.put(meaning.key, null, list));
        List<String> unknown = new ArrayList<>(SlurmValues.list(list.value().replaceAll("[;\\s]", ",")));
        for (Meaning meaning : MEANINGS) {
            Pattern spelt = Pattern.compile(
                    meaning.name + (meaning.kind == Kind.FLAG ? "(?!_batch)" : "=\\s*([^,;\\s]*)"),
                    Pattern.CASE_INSENSITIVE);
            Matcher first = spelt.matcher(list.value());
            if (first.find()) {
                apply(meaning, list.with(meaning.name, meaning.kind == Kind.FLAG ? "yes" : first.group(1)), top);
                unknown.removeIf(spelt.asPredicate());
            }
        }
        unknown.removeIf(entry ->
                HARMLESS.matcher(list.with(entry.split("=", 2)[0], "").key()).matches());
        top.unmodelled(list, unknown);
    }

    /** Changes one parameter, as a what-if does. Returns whether it is modelled. */
    static boolean override(Setting parameter, Target top) {
        for (Meaning meaning : MEANINGS) {
            if (!meaning.name.equals(parameter.key())) {
                continue;
            }
            if (parameter.value().isEmpty()) {
                top.put(meaning.key, null, parameter);
            } else if (meaning.kind == Kind.FLAG
                    || DIGITS.matcher(parameter.value()).matches()) {
                apply(meaning, parameter, top);
            } else {
                throw parameter.error("must be a whole number" + (meaning.kind == Kind.MINUTES ? " of minutes" : "")
                        + ", not " + InputException.quote(parameter.value()));
            }
            return true;
        }
        return false;
    }

    private static void apply(Meaning meaning, Setting parameter, Target top) {
        if (meaning.kind == Kind.FLAG) {
            top.put(meaning.key, parameter.isYes(), parameter);
            return;
        }
        long number = leadingNumber(parameter, top);
        boolean isOff = meaning.kind == Kind.TIMER && number == -1;
        if (meaning.key.equals("passes.interval")) {
            top.put("passes.enabled", isOff ? false : null, parameter);
        }
        if (isOff) {
            top.put(meaning.key, "0s", parameter);
        } else if (number < meaning.least || number > meaning.most) {
            top.note(parameter, "is not from " + meaning.least + " to " + meaning.most + ", so Slurm's default holds");
            top.put(meaning.key, null, parameter);
        } else {
            top.put(meaning.key, value(meaning.kind, number), parameter);
        }
        if (meaning.name.matches("bf_max_job_(user|assoc)")
                && top.has(USER_DEPTH)
                && top.has("backfill.depth_per_association")) {
            top.draft().note("bf_max_job_user has no effect beside bf_max_job_assoc");
            top.put(USER_DEPTH, null, parameter);
        }
    }

    /** Reads the digits that a value begins with, or 0. */
    static long leadingNumber(Setting parameter, Target top) {
        Matcher digits = DIGITS.matcher(parameter.value());
        boolean hasDigits = digits.lookingAt();
        long number = hasDigits ? Long.parseLong(digits.group()) : 0;
        if (!hasDigits || digits.end() < parameter.value().length()) {
            top.note(parameter, "is " + number + " to Slurm, which reads only the leading digits");
        }
        return number;
    }

    private static @Nullable Object value(Kind kind, long number) {
        return switch (kind) {
            case LIMIT -> number == 0 ? null : number;
            case DEPTH -> Math.max(1, number);
            case MINUTES -> Durations.format(60 * number);
            case TIMER -> Durations.format(Math.max(1, number));
            case DELAY -> Durations.format(number + 1);
            default -> Durations.format(number);
        };
    }
}
