package dev.allot.site.load;

import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.site.Eviction;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.PreemptSettings;
import dev.allot.site.Priorities.Factor;
import dev.allot.site.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one {@code --set} did to a site file, and whether that can change a schedule.
 *
 * @param values the new ones, by dotted path; empty where it removed a key
 * @param unmodelled what of it is not modelled
 */
record SiteChange(String override, SortedMap<String, String> values, List<String> unmodelled) {
    /** How the site is replayed. */
    record Use(Document file, Site site, boolean slurmQueue, boolean otherMachine) {
        boolean isDisabled(String section) {
            Document settings = file.get(section);
            Document enabled = settings == null || settings.is(Document.Kind.NULL) ? null : settings.get("enabled");
            return enabled != null && enabled.is(Document.Kind.BOOLEAN) && !enabled.asBoolean();
        }

        boolean lacks(Factor factor) {
            return site.priorities().weight(factor) == 0;
        }

        boolean limitsMinutes() {
            return site.enforcesLimits()
                    && site.allLimits()
                            .flatMap(each -> each.all().stream())
                            .anyMatch(limit -> limit.measure() != Limits.Measure.AMOUNT);
        }

        /** Returns the modes of preemption that queues or qualities of service have of their own. */
        Stream<Eviction.Mode> modes(PreemptSettings.By by) {
            return by == PreemptSettings.By.QOS
                    ? site.qos().values().stream().map(qos -> qos.eviction().mode())
                    : site.queues().values().stream()
                            .map(queue -> queue.eviction().mode());
        }
    }

    /** Keys that nothing reads while a condition holds. */
    private record Idle(String keys, Predicate<Use> holds, String reason) {}

    private static final String ACCOUNT = "accounts\\.(?!.*\\.limits\\.).*";

    /** A log records what a job got, and not whether that was a default. */
    private static final String DEFAULTS =
            "queue.*\\.(default_time|memory_per_(cpu|node))|default_queue|accounts\\..*\\.default(_qos)?";

    private static final String EXCLUSIVE = "queue.*\\.exclusive";

    private static final List<Idle> IDLE = List.of(
            new Idle("name|unmodelled\\..*", use -> true, "it is not modelled"),
            new Idle(
                    "(passes|backfill)\\..*|queue.*\\.least_loaded|qos\\..*\\.reserves",
                    use -> !use.slurmQueue,
                    "only the queue policy slurm follows it"),
            new Idle("(nodes|switches)\\..*", use -> use.otherMachine, "the machine is the one given with -L"),
            new Idle(
                    "place_by_switch",
                    use -> !use.otherMachine && use.site.hardware().switches().isEmpty(),
                    "the site has no switches"),
            new Idle(
                    "passes\\.(?!enabled|interval|limits_block).*",
                    use -> !use.site.passes().enabled(),
                    "there is no main pass"),
            new Idle("backfill\\.(?!enabled|min_).*", use -> use.isDisabled("backfill"), "there is no backfill"),
            new Idle(
                    "backfill\\.(?!enabled|interval|min_).*",
                    use -> use.site.backfill().interval() == 0,
                    "there is no backfill"),
            new Idle(
                    "priority\\.(?!enabled).*",
                    use -> use.isDisabled("priority"),
                    "priority is the order of submission (priority/basic)"),
            new Idle(
                    "priority\\.enabled",
                    use -> !use.isDisabled("priority")
                            && use.site.priorities().weights().isEmpty()
                            && use.site.priorities().resources().isEmpty(),
                    "no factor has a weight"),
            new Idle("priority\\.(max_age|age_from_submit)", use -> use.lacks(Factor.AGE), "age has no weight"),
            new Idle("priority\\.(favor_small|size_by_time)", use -> use.lacks(Factor.SIZE), "size has no weight"),
            new Idle(
                    "priority\\.half_life|qos\\..*\\.usage_factor|" + ACCOUNT + "\\.shares",
                    use -> use.lacks(Factor.FAIR_SHARE) && !use.limitsMinutes(),
                    "fair share has no weight"),
            new Idle(
                    "priority\\.(classic|dampening)|accounts\\..*\\.usage",
                    use -> use.lacks(Factor.FAIR_SHARE),
                    "fair share has no weight"),
            new Idle("priority\\.dampening", use -> !use.site.priorities().classic(), "fair share is by Fair Tree"),
            new Idle("jobs\\.safe_limits", use -> !use.limitsMinutes(), "no limit is on minutes"),
            new Idle(
                    "priority\\.period",
                    use -> use.lacks(Factor.AGE) && use.lacks(Factor.FAIR_SHARE) && !use.limitsMinutes(),
                    "neither age nor fair share has a weight"),
            new Idle("queue.*\\.priority", use -> use.lacks(Factor.QUEUE), "the queue has no weight in priority"),
            new Idle(
                    "qos\\..*\\.priority",
                    use -> use.lacks(Factor.QOS) && use.site.preemption().by() != PreemptSettings.By.QOS,
                    "the QOS has no weight in priority"),
            new Idle(
                    ACCOUNT + "\\.priority",
                    use -> use.lacks(Factor.ASSOCIATION),
                    "the association has no weight in priority"),
            new Idle(
                    "priority\\.queue",
                    use -> use.site.queues().values().stream()
                                    .map(Partition::priority)
                                    .distinct()
                                    .count()
                            <= 1,
                    "all queues have the same priority"),
            new Idle(
                    "priority\\.qos",
                    use -> use.site.qos().values().stream().allMatch(qos -> qos.priority() == 0),
                    "no QOS has a priority"),
            new Idle("queue.*\\.tier", use -> use.site.queues().size() <= 1, "there is only one queue"),
            new Idle(".*\\.limits\\..*|queue.*\\.qos", use -> !use.site.enforcesLimits(), "limits are not enforced"),
            new Idle(
                    "enforce_limits",
                    use -> use.site.allLimits().allMatch(Limits.NONE::equals),
                    "the site has no limits"),
            new Idle(
                    "preemption\\.(?!by).*|.*\\.(preempt_mode|grace|preempts)|jobs\\.requeue",
                    use -> use.site.preemption().by() == PreemptSettings.By.NONE,
                    "the site does not preempt"),
            new Idle(
                    "qos\\..*\\.(preempt_mode|grace|preempts)",
                    use -> use.site.preemption().by() == PreemptSettings.By.QUEUE,
                    "preemption is by queue"),
            new Idle(
                    "queue.*\\.(preempt_mode|grace)",
                    use -> use.site.preemption().by() == PreemptSettings.By.QOS,
                    "preemption is by QOS"),
            new Idle(
                    "preemption\\.mode",
                    use -> use.modes(use.site.preemption().by()).findAny().isPresent()
                            && use.modes(use.site.preemption().by()).noneMatch(Eviction.Mode.SITE::equals),
                    "each queue or QOS has a mode of its own"),
            new Idle(
                    "preemption\\.by",
                    use -> use.site.preemption().by() != PreemptSettings.By.NONE
                            && use.site.preemption().mode() == Eviction.Mode.OFF
                            && Stream.of(PreemptSettings.By.values())
                                    .flatMap(use::modes)
                                    .allMatch(mode -> mode == Eviction.Mode.SITE || mode == Eviction.Mode.OFF),
                    "the mode of preemption is off"));

    static SiteChange between(String override, Document before, Document after) {
        Map<String, String> old = leaves(before);
        Map<String, String> now = leaves(after);
        SortedMap<String, String> values = new TreeMap<>();
        Stream.concat(old.keySet().stream(), now.keySet().stream())
                .filter(key -> !Objects.equals(old.get(key), now.get(key)))
                .forEach(key -> values.put(key, now.getOrDefault(key, "")));
        return new SiteChange(
                override,
                values,
                values.keySet().stream()
                        .filter(key -> key.startsWith("unmodelled."))
                        .map(now::get)
                        .filter(Objects::nonNull)
                        .toList());
    }

    private static Map<String, String> leaves(Document file) {
        Map<String, String> leaves = new HashMap<>();
        file.entries().forEach((key, value) -> addLeaves(key, value, leaves));
        return leaves;
    }

    private static void addLeaves(String path, Document value, Map<String, String> leaves) {
        if (value.is(Document.Kind.MAPPING)) {
            value.entries().forEach((key, inner) -> addLeaves(path + "." + key, inner, leaves));
        } else {
            leaves.put(
                    path,
                    value.is(Document.Kind.LIST)
                            ? JsonWriter.excerpt(value)
                            : value.is(Document.Kind.NULL) ? "" : value.asText());
        }
    }

    /** Says so if the change, or part of it, can have no effect. */
    Optional<String> note(Use use) {
        Set<String> keys = values.keySet();
        List<Optional<Idle>> idle = keys.stream()
                .map(key -> IDLE.stream()
                        .filter(each -> key.matches(each.keys) && each.holds.test(use))
                        .findFirst())
                .toList();
        String subject = "--set " + override;
        if (idle.stream().allMatch(Optional::isPresent)) {
            return Optional.of(subject + " has no effect: "
                    + (idle.isEmpty() ? "the site is so already" : idle.get(0).orElseThrow().reason));
        }
        Map<String, String> last = leaves(use.file);
        if (keys.stream().noneMatch(key -> last.getOrDefault(key, "").equals(values.get(key)))) {
            return Optional.of(subject + " has no effect: a later --set replaces it");
        }
        if (keys.stream().allMatch(key -> key.matches(DEFAULTS))) {
            return Optional.of(subject + " has no effect on jobs whose log has a value, as sacct's has for all");
        }
        if (keys.stream().allMatch(key -> key.matches(EXCLUSIVE) && !"true".equalsIgnoreCase(values.get(key)))) {
            return Optional.of(subject + " has no effect on jobs whose log says what they held, as sacct's does:"
                    + " they keep their whole nodes");
        }
        return unmodelled.stream().findFirst().map(part -> subject + " is modelled but for " + part);
    }
}
