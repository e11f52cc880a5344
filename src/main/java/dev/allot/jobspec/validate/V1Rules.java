package dev.allot.jobspec.validate;

import dev.allot.io.Document.Kind;
import dev.allot.jobspec.validate.Problem.Severity;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** What RFC 25 adds to RFC 14, outside {@code resources}. What RFC 14 already forbids is not reported again. */
final class V1Rules {
    private V1Rules() {}

    static void check(Node top, boolean outerSlots) {
        top.child("version")
                .filter(version -> version.positive().orElse(1L) != 1)
                .ifPresent(version -> version.error(Rule.V1_VERSION, "the version must be 1, not " + version.value()));
        V1ResourceRules resources = new V1ResourceRules(outerSlots);
        resources.check(top.items("resources"));
        List<Node> tasks = top.items("tasks");
        if (tasks.size() > 1) {
            tasks.get(1).error(Rule.V1_TASKS, "V1 allows exactly one task, not " + tasks.size());
        }
        for (Node task : tasks) {
            for (String key : List.of("distribution", "attributes")) {
                task.reportKey(key, Severity.ERROR, Rule.V1_KEY, "a V1 task has only 'command', 'slot' and 'count'");
            }
            task.child("count").ifPresent(count -> checkTaskCount(count, resources));
        }
        top.child("attributes").ifPresent(V1Rules::checkDuration);
    }

    private static void checkTaskCount(Node count, V1ResourceRules resources) {
        for (String key : count.keys()) {
            if (!key.equals("per_slot") && !key.equals("total")) {
                count.reportKey(
                        key,
                        Severity.ERROR,
                        Rule.V1_TASK_COUNT,
                        "V1 counts tasks by 'per_slot' or 'total' only, not by '" + key + "'");
            }
        }
        count.child("per_slot")
                .filter(perSlot -> perSlot.positive().orElse(1L) != 1)
                .ifPresent(perSlot ->
                        perSlot.error(Rule.V1_TASK_COUNT, "'per_slot' must be 1 in V1, not " + perSlot.value()));
        count.child("total")
                .ifPresent(total ->
                        total.positive().ifPresent(tasks -> checkTotal(total, BigInteger.valueOf(tasks), resources)));
    }

    private static void checkTotal(Node total, BigInteger tasks, V1ResourceRules resources) {
        resources
                .nodes()
                .filter(nodes -> tasks.compareTo(nodes) < 0)
                .ifPresent(nodes -> total.error(
                        Rule.V1_TASK_COUNT,
                        "'total' is " + tasks + ", but must be at least the number of nodes, " + nodes));
        resources
                .slots()
                .filter(slots -> tasks.compareTo(slots) > 0)
                .ifPresent(slots -> total.warn(
                        Rule.V1_TASK_COUNT,
                        "'total' is " + tasks + ", above the number of slots, " + slots
                                + "; RFC 25's text forbids this, though its own use case 2.1 does it"));
    }

    private static void checkDuration(Node attributes) {
        Optional<Node> system = attributes.child("system");
        Node holder = system.orElse(attributes);
        if (holder.value().is(Kind.MAPPING)
                && system.flatMap(node -> node.child("duration")).isEmpty()) {
            holder.error(Rule.V1_DURATION, "V1 requires attributes.system.duration");
        }
    }
}
