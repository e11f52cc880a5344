package dev.allot.sim.trace.sacct;

import static dev.allot.sim.trace.sacct.SacctJson.number;
import static dev.allot.sim.trace.sacct.SacctJson.text;

import dev.allot.notation.InputException;
import dev.allot.site.slurm.SlurmValues;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A job of {@code squeue --json}, as the row that {@code sacct} would print if all its options were on its command line. */
final class SqueueJob {
    private static final Map<SacctColumn, String> TEXTS = Map.of(
            SacctColumn.JOB_NAME, "name",
            SacctColumn.ACCOUNT, "account",
            SacctColumn.PARTITION, "partition",
            SacctColumn.QOS, "qos",
            SacctColumn.CLUSTER, "cluster",
            SacctColumn.CONSTRAINTS, "features",
            SacctColumn.RESERVATION, "resv_name",
            SacctColumn.NODE_LIST, "nodes",
            SacctColumn.REQ_TRES, "tres_req_str",
            SacctColumn.ALLOC_TRES, "tres_alloc_str");
    private static final Map<String, String> COUNTED_OPTIONS = Map.of(
            "ntasks",
            "tasks",
            "cpus-per-task",
            "cpus_per_task",
            "ntasks-per-node",
            "tasks_per_node",
            "mem",
            "memory_per_node",
            "mem-per-cpu",
            "memory_per_cpu",
            "segment",
            "segment_size",
            "time-min",
            "time_minimum",
            "deadline",
            "deadline",
            "switches",
            "required_switches");
    private static final Map<String, String> NAMED_OPTIONS = Map.of(
            "gres",
            "tres_per_node",
            "tres-per-task",
            "tres_per_task",
            "licenses",
            "licenses",
            "nodelist",
            "required_nodes",
            "exclude",
            "excluded_nodes",
            "prefer",
            "prefer");

    /** Older releases put a number just below 2^16 where a small count is not set. */
    private static final long NO_SMALL_VALUE = 0xFFFE;

    private final JsonNode job;
    private final String state;
    private final boolean waits;

    SqueueJob(JsonNode job) {
        this.job = job;
        // Later releases give a state and its flags, and earlier ones a flag in place of the state.
        String first = words("job_state").stream().findFirst().orElse("");
        state = switch (first) {
            case "CONFIGURING", "SIGNALING", "STOPPED", "RESIZING" -> "RUNNING";
            case "REQUEUED", "REQUEUE_HOLD", "REQUEUE_FED", "RESV_DEL_HOLD", "SPECIAL_EXIT" -> "PENDING";
            default -> first;
        };
        waits = state.equals("PENDING");
        Stream.of("job_state", "submit_time", "time_limit", "tres_req_str", waits ? "job_id" : "start_time")
                .filter(key -> !job.has(key))
                .findFirst()
                .ifPresent(key -> {
                    throw new InputException(
                            "job " + id() + " has no " + key + "; give all that 'squeue --json' prints");
                });
    }

    private String field(String key) {
        return text(job.path(key));
    }

    private long count(String key) {
        return number(job.path(key));
    }

    private List<String> words(String key) {
        return job.path(key).isArray()
                ? job.path(key).valueStream().map(SacctJson::text).toList()
                : List.of(field(key));
    }

    int throttle() {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(0, count("array_max_tasks")));
    }

    /** Returns when the scheduler last looked at it, which is the nearest that a job tells of the present. */
    long lastSeen() {
        return count("last_sched_evaluation");
    }

    SacctRow row() {
        Map<SacctColumn, String> row = new EnumMap<>(SacctColumn.class);
        TEXTS.forEach((column, key) -> row.put(column, field(key)));
        boolean isOver = !waits && !state.equals("RUNNING") && !state.equals(Stage.SUSPENDED);
        boolean isHeld = SacctLog.HELD.matcher(field("state_reason")).matches()
                || job.path("hold").asBoolean(false);
        row.put(SacctColumn.JOB_ID, id());
        row.put(SacctColumn.JOB_ID_RAW, Long.toString(count("job_id")));
        row.put(SacctColumn.USER, field("user_name").isEmpty() ? field("user_id") : field("user_name"));
        row.put(SacctColumn.STATE, state);
        row.put(SacctColumn.SUBMIT, positive("submit_time"));
        // A task that its throttle keeps back is not eligible either, but it is not held.
        row.put(
                SacctColumn.ELIGIBLE,
                isHeld || isDependent() ? "" : Long.toString(Math.max(count("submit_time"), count("eligible_time"))));
        row.put(SacctColumn.START, (waits || count("start_time") <= 0) ? "" : Long.toString(start()));
        row.put(SacctColumn.END, isOver ? Long.toString(Math.max(count("submit_time"), count("end_time"))) : "");
        if (state.equals(Stage.SUSPENDED)) {
            row.put(SacctColumn.ELAPSED_RAW, positive("pre_sus_time"));
        }
        row.put(SacctColumn.PRIORITY, positive("priority"));
        row.put(
                SacctColumn.TIMELIMIT_RAW,
                job.at("/time_limit/infinite").asBoolean(false) ? SacctLog.UNLIMITED : positive("time_limit"));
        row.put(SacctColumn.SUBMIT_LINE, waits && isHeld ? commandLine() + " --hold" : commandLine());
        return SacctRow.of(row);
    }

    /** The time for which a job was suspended does not count against its limit, so it is taken to have started later. */
    private long start() {
        boolean wasResumed = state.equals("RUNNING") && count("pre_sus_time") > 0;
        return Math.max(count("start_time"), wasResumed ? count("suspend_time") - count("pre_sus_time") : 0);
    }

    private boolean isDependent() {
        return waits && !SlurmValues.isNothing(field("dependency"));
    }

    private String positive(String key) {
        return count(key) > 0 ? Long.toString(count(key)) : "";
    }

    private String id() {
        long array = count("array_job_id");
        if (array > 0) {
            return array + "_"
                    + (field("array_task_string").isEmpty()
                            ? Long.toString(Math.max(0, count("array_task_id")))
                            : "[" + field("array_task_string") + "]");
        }
        return count("het_job_id") > 0
                ? count("het_job_id") + "+" + count("het_job_offset")
                : Long.toString(count("job_id"));
    }

    private String commandLine() {
        Map<String, String> options = new TreeMap<>();
        COUNTED_OPTIONS.forEach(
                (option, key) -> options.put(option, count(key) == NO_SMALL_VALUE ? "" : positive(key)));
        NAMED_OPTIONS.forEach((option, key) -> options.put(option, String.join(",", words(key))));
        boolean namesNodes = count("max_nodes") > 0 && !words("flags").contains("JOB_IMPLICIT_MAX_NODES");
        options.put(
                "nodes",
                !waits ? positive("node_count") : namesNodes ? count("node_count") + "-" + count("max_nodes") : "");
        options.put(
                "gpus",
                field("tres_per_job").contains("gpu")
                        ? field("tres_per_job").replaceAll("(gres[:/])?gpu[:=]", "")
                        : "");
        options.put("dependency", isDependent() ? field("dependency").replaceAll("_\\*|\\(\\w*\\)", "") : "");
        options.put("begin", count("eligible_time") > count("submit_time") ? positive("eligible_time") : "");
        long nice = job.path("nice").asLong(0);
        options.put("nice", nice == 0 ? "" : Long.toString(nice));
        // The reader takes the options of a part from its place in the line.
        StringBuilder line = new StringBuilder("sbatch" + " : ".repeat(part()));
        options.forEach((option, value) ->
                line.append(value.isEmpty() || value.contains(" ") ? "" : " --" + option + "=" + value));
        line.append(exclusive());
        line.append(job.path("contiguous").asBoolean(false) ? " --contiguous" : "");
        line.append(job.path("requeue").asBoolean(true) ? "" : " --no-requeue");
        return line.toString();
    }

    /** Slurm 26.05 leaves out how a job shares its nodes, so only its command line tells. */
    private String exclusive() {
        for (String word : Stream.of("shared", "exclusive")
                .flatMap(key -> words(key).stream())
                .toList()) {
            String kind = word.toLowerCase(Locale.ROOT);
            if (!kind.isEmpty()) {
                return switch (kind) {
                    case "none", "true", "node" -> " --exclusive";
                    case "user", "mcs", "topo" -> " --exclusive=" + kind;
                    default -> "";
                };
            }
        }
        SubmitLine typed = SubmitLine.of(field("submit_line"), field("name"), part());
        return typed.has("exclusive") ? " --exclusive=" + typed.text("exclusive") : "";
    }

    private int part() {
        return count("het_job_id") > 0 ? (int) Math.max(0, Math.min(count("het_job_offset"), 9999)) : 0;
    }
}
