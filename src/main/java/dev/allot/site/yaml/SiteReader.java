package dev.allot.site.yaml;

import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.io.Timestamp;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.PassSettings;
import dev.allot.site.Closure;
import dev.allot.site.Hardware;
import dev.allot.site.JobSettings;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.PreemptSettings;
import dev.allot.site.Priorities;
import dev.allot.site.Sharing;
import dev.allot.site.Site;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads allot's site file. */
public final class SiteReader {
    static final int VERSION = 1;

    private SiteReader() {}

    /**
     * Returns the site.
     *
     * @throws InputException if the document is no site file
     */
    public static Site read(Document file) {
        return Section.read(file, top -> site(top, JsonWriter.excerpt(file).hashCode()));
    }

    private static Site site(Section top, int checksum) {
        Document version = top.require("version");
        if (version.asPositiveLong() > VERSION) {
            throw version.error("a site file of version " + version.asText() + " needs a later allot");
        }
        String name = top.text("name", "");
        Hardware hardware = HardwareReader.read(top);
        Set<String> qosNames = top.named("qos", (key, value) -> key).keySet();
        Partition anyQueue = top.section("queue_defaults", entry -> queue("", entry, Partition.OPEN, hardware));
        Map<String, Partition> queues = top.named(
                "queues", (key, value) -> Section.read(value, entry -> queue(key, entry, anyQueue, hardware)));
        String loneQueue = queues.size() == 1 ? queues.keySet().iterator().next() : "";
        return new Site(
                name.isEmpty() ? "site" : name,
                top.flag("slurm", false),
                hardware,
                top.section("jobs", SiteReader::jobs),
                queues,
                anyQueue,
                top.value("default_queue", loneQueue, value -> Section.among(value, "queue", queues.keySet())),
                top.section("priority", SiteReader::priorities),
                top.flag("enforce_limits", true),
                top.named("qos", (key, value) -> Section.read(value, entry -> AccountingReader.qos(entry, qosNames))),
                AccountingReader.accounts(top),
                top.section("preemption", SiteReader::preemption),
                top.section("passes", SiteReader::passes),
                top.section("backfill", SiteReader::backfill),
                closures(top, "reservations"),
                closures(top, "outages"),
                List.copyOf(top.named("unmodelled", (key, value) -> key + "=" + value.asText())
                        .values()),
                checksum);
    }

    private static JobSettings jobs(Section jobs) {
        JobSettings usual = JobSettings.DEFAULT;
        return new JobSettings(
                jobs.flag("hold_memory", usual.holdsMemory()),
                jobs.flag("task_per_core", usual.taskPerCore()),
                jobs.seconds("overrun", usual.overrun()),
                jobs.flag("requeue", usual.requeues()),
                jobs.seconds("requeue_delay", usual.requeueDelay()),
                jobs.flag("logs_gpus", usual.logsGpus()),
                jobs.flag("safe_limits", usual.safeLimits()));
    }

    private static Partition queue(String name, Section queue, Partition usual, Hardware hardware) {
        List<String> topologies = new ArrayList<>(List.of(Partition.FLAT));
        topologies.addAll(hardware.blocks().keySet());
        Sharing sharing = usual.sharing();
        boolean ownMemory = queue.get("memory_per_cpu") != null || queue.get("memory_per_node") != null;
        return new Partition(
                name,
                Constraint.allOf(List.of(
                        usual.nodes(),
                        queue.value("nodes", Constraint.ALWAYS, value -> Constraint.hosts(value.as(Hostlist::parse))),
                        queue.value("requires", Constraint.ALWAYS, value -> value.as(Constraint::parse)))),
                queue.flag("up", usual.up()),
                queue.number("tier", usual.tier()),
                queue.number("priority", usual.priority()),
                queue.value("default_time", usual.defaultTime(), value -> value.as(Durations::parseLimit)),
                queue.value("memory_per_cpu", ownMemory ? 0 : usual.memoryPerCpu(), Section::mebibytes),
                queue.value("memory_per_node", ownMemory ? 0 : usual.memoryPerNode(), Section::mebibytes),
                over(usual.least(), AccountingReader.amounts(queue, "min", Limits.TIME)),
                over(usual.most(), AccountingReader.amounts(queue, "max", Limits.TIME)),
                queue.flag("exclusive", usual.exclusive()),
                new Sharing(
                        queue.value("jobs_per_core", sharing.jobsPerCore(), SiteReader::jobsPerCore),
                        queue.number("cpus_per_node", sharing.cpusPerNode()),
                        queue.flag("exclusive_user", sharing.byUser())),
                queue.value(
                        "topology",
                        usual.topology(),
                        value -> value.asText().isEmpty() ? "" : Section.among(value, "topology", topologies)),
                queue.flag("least_loaded", usual.leastLoaded()),
                queue.text("qos", usual.qos()),
                AccountingReader.eviction(queue, usual.eviction()),
                over(usual.billing(), AccountingReader.weights(queue, "billing")));
    }

    private static int jobsPerCore(Document count) {
        if (count.asPositiveLong() > Sharing.MOST_JOBS) {
            throw count.mismatch("from 1 to " + Sharing.MOST_JOBS);
        }
        return (int) count.asLong();
    }

    private static <T> Map<String, T> over(Map<String, T> usual, Map<String, T> own) {
        Map<String, T> both = new LinkedHashMap<>(usual);
        both.putAll(own);
        return Collections.unmodifiableMap(both);
    }

    private static Priorities priorities(Section priority) {
        Priorities usual = Priorities.DEFAULT;
        boolean enabled = priority.flag("enabled", true);
        Map<Priorities.Factor, Double> weights = new EnumMap<>(Priorities.Factor.class);
        for (Priorities.Factor factor : Priorities.Factor.values()) {
            weights.put(factor, priority.value(factor.key(), 0.0, Section::weight));
        }
        weights.values().removeIf(weight -> weight == 0 || !enabled);
        Map<String, Double> resources = AccountingReader.weights(priority, "resources");
        return new Priorities(
                Collections.unmodifiableMap(weights),
                enabled ? resources : Map.of(),
                priority.names("raw", "factor", List.of("queue", "qos", "association", "resources")),
                priority.positiveSeconds("max_age", usual.maxAge()),
                priority.seconds("half_life", usual.halfLife()),
                priority.positiveSeconds("period", usual.period()),
                priority.flag("favor_small", usual.favorSmall()),
                priority.flag("size_by_time", usual.sizeByTime()),
                priority.flag("age_from_submit", usual.ageFromSubmit()),
                priority.flag("bill_largest", usual.billsLargest()),
                priority.flag("classic", usual.classic()),
                priority.count("dampening", 1));
    }

    private static PreemptSettings preemption(Section preemption) {
        PreemptSettings usual = PreemptSettings.DEFAULT;
        return new PreemptSettings(
                preemption.choice("by", usual.by()),
                preemption.choice("mode", usual.mode()),
                preemption.seconds("exempt", usual.exempt()),
                preemption.seconds("exit", usual.exit()),
                preemption.flag("youngest_first", usual.youngestFirst()));
    }

    private static PassSettings passes(Section passes) {
        PassSettings usual = PassSettings.DEFAULT;
        return new PassSettings(
                passes.flag("enabled", usual.enabled()),
                passes.seconds("delay", usual.delay()),
                passes.count("depth", usual.depth()),
                passes.count("depth_per_queue", usual.queueDepth()),
                passes.seconds("interval", usual.interval()),
                passes.count("starts", usual.starts()),
                passes.flag("defer", usual.defer()),
                passes.flag("limits_block", usual.limitsBlock()));
    }

    private static BackfillSettings backfill(Section backfill) {
        BackfillSettings usual = BackfillSettings.DEFAULT;
        BackfillSettings.Depths depths = usual.depths();
        long interval = backfill.seconds("interval", usual.interval());
        return new BackfillSettings(
                backfill.flag("enabled", true) ? interval : 0,
                backfill.seconds("window", usual.window()),
                backfill.positiveSeconds("resolution", usual.resolution()),
                new BackfillSettings.Depths(
                        backfill.count("depth", depths.all()),
                        backfill.count("depth_per_user", depths.user()),
                        backfill.count("depth_per_queue", depths.queue()),
                        backfill.count("depth_per_user_in_queue", depths.userInQueue()),
                        backfill.count("depth_per_association", depths.association()),
                        backfill.count("depth_per_array", depths.array())),
                backfill.count("starts", usual.starts()),
                backfill.count("reservations_per_queue", usual.reservationsPerQueue()),
                backfill.seconds("min_age", usual.minAge()),
                backfill.number("min_priority", usual.minPriority()),
                backfill.flag("licences", usual.reservesLicences()));
    }

    private static List<Closure> closures(Section top, String key) {
        return top.value(key, List.<Document>of(), Document::items).stream()
                .map(item -> Section.read(item, entry -> closure(entry, key.equals("reservations"))))
                .toList();
    }

    private static Closure closure(Section closure, boolean isReservation) {
        Document from = closure.require("from");
        Closure.Clock clock = clockOf(from);
        long start = moment(from, clock);
        long end = closure.value("to", Closure.OPEN_ENDED, value -> moment(value, clock));
        if (end < start) {
            throw closure.require("to").error("it ends before it begins");
        }
        int rank = closure.value("rank", 0, value -> (int) Math.min(value.asPositiveLong(), Integer.MAX_VALUE));
        return new Closure(
                closure.text("name", ""),
                closure.require("nodes").as(Hostlist::parse),
                start,
                end,
                clock,
                isReservation ? closure.number("cpus", 0) : 0,
                rank);
    }

    private static Closure.Clock clockOf(Document value) {
        return !Timestamp.isDate(value.asText())
                ? Closure.Clock.TRACE
                : date(value).offset() == null ? Closure.Clock.LOCAL : Closure.Clock.UTC;
    }

    private static long moment(Document value, Closure.Clock clock) {
        if (clock != clockOf(value)) {
            throw value.error(
                    clock == Closure.Clock.TRACE || clockOf(value) == Closure.Clock.TRACE
                            ? "'from' and 'to' must both be dates, or both be times since the trace began"
                            : "'from' and 'to' must both have a zone, or both have none");
        }
        return clock == Closure.Clock.TRACE
                ? value.as(Durations::parse)
                : date(value).instantIn(ZoneOffset.UTC);
    }

    private static Timestamp date(Document value) {
        return Timestamp.parse(value.asText()).orElseThrow(() -> value.mismatch("a time such as 2024-01-31T08:00:00"));
    }
}
