package dev.allot.site.slurm;

import dev.allot.io.Document;
import dev.allot.io.Timestamp;
import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.site.yaml.SiteDraft;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates reservations, and the events that took nodes out of service. */
final class SlurmClosures {
    /** A drain is logged once its node has emptied, so it was ordered before the last job there ended. */
    private static final long DRAIN_LEAD = 10;

    private static final Set<String> PLAIN_FLAGS = Set.of(
            "maint",
            "spec_nodes",
            "all_nodes",
            "part_nodes",
            "ignore_jobs",
            "overlap",
            "static",
            "user_delete",
            "force_start",
            "no_hold_jobs_after_end");

    /** A node that is only powered down still takes jobs. */
    private static final Pattern IN_SERVICE =
            Pattern.compile("((idle|alloc|mix|pow|cloud|comp|planned|plnd|res|block|ext|dynamic)\\w*[-~#!%$@]?)?");

    private final SiteDraft draft;
    private final SlurmNodes machine;
    private boolean hasMaintenance;

    SlurmClosures(SiteDraft draft, SlurmNodes machine) {
        this.draft = draft;
        this.machine = machine;
    }

    void reservations(List<Map<String, Setting>> rows) {
        List<Document> closures = new ArrayList<>();
        for (Map<String, Setting> row : rows) {
            Setting name = column(row, "Name", "ReservationName");
            Target notes = Target.top(draft).about("reservation " + name.value());
            Setting flags = row.get("flags");
            if (flags != null) {
                notes.unmodelled(
                        flags,
                        flags.words().stream()
                                .filter(flag -> !PLAIN_FLAGS.contains(flag))
                                .toList());
            }
            Setting nodes = column(row, row.containsKey("nodes") ? "Nodes" : "NodeName");
            if (nodes.isNothing()) {
                notes.unmodelled(nodes, List.of("none"));
            } else if (!endsBeforeItBegins(row, "the reservation " + name.value())) {
                Map<String, Object> closure = closure(name.value(), nodes, row, 0);
                List<String> words = flags == null ? List.of() : flags.words();
                Hostlist hosts = SlurmNodes.hosts(nodes);
                if (cpusOf(row) < machine.cpusOf(hosts)) {
                    closure.put("cpus", Math.max(1, (cpusOf(row) + hosts.size() - 1) / hosts.size()));
                }
                SlurmRecords.first(row, "licenses").ifPresent(notes::unmodelled);
                hasMaintenance |= words.contains("maint");
                if (words.contains("maint") || words.contains("overlap")) {
                    closure.put("rank", words.contains("maint") ? 2 : 1);
                }
                closures.add(Document.of(closure, nodes.location()));
            }
        }
        write("reservations", closures);
    }

    private static long cpusOf(Map<String, Setting> reservation) {
        Setting resources = reservation.get("tres");
        String cpus =
                resources == null ? null : resources.as(SlurmValues::resources).get("cpu");
        return resources == null || cpus == null
                ? Long.MAX_VALUE
                : resources.with("TRES cpu", cpus).as(SlurmValues::count);
    }

    /** Takes the events, after the reservations. */
    void outages(List<Map<String, Setting>> rows) {
        List<Document> closures = new ArrayList<>();
        for (Map<String, Setting> row : rows) {
            Setting node = column(row, "NodeName");
            String state = column(row, "State").word();
            // A maintenance is also logged for each node, but its own jobs may run there.
            boolean isOut = !Stream.of(state.split("\\+", -1)).allMatch(IN_SERVICE.asMatchPredicate())
                    && !(hasMaintenance && state.equals("maint"))
                    && !(state.startsWith("fut") && machine.isFuture(node.value()));
            if (!node.isNothing()
                    && (isOut || state.isEmpty())
                    && !endsBeforeItBegins(row, "an event on " + node.value())) {
                long lead = state.matches("(?!down).*(drain|drng).*") ? DRAIN_LEAD : 0;
                closures.add(Document.of(closure(state, node, row, lead), node.location()));
            }
        }
        write("outages", closures);
    }

    /** The database has such rows, after a clock was set back. */
    private boolean endsBeforeItBegins(Map<String, Setting> row, String subject) {
        boolean isBackward = !end(row).isNothing()
                && moment(end(row), 0).instantIn(ZoneOffset.UTC)
                        < moment(start(row), 0).instantIn(ZoneOffset.UTC);
        if (isBackward) {
            draft.note(subject + " is left out, since it ends before it begins, at "
                    + start(row).value());
        }
        return isBackward;
    }

    private static Setting start(Map<String, Setting> row) {
        return column(row, "TimeStart", "StartTime", "Start");
    }

    private static Setting end(Map<String, Setting> row) {
        return column(row, "TimeEnd", "EndTime", "End");
    }

    private void write(String key, List<Document> closures) {
        if (!closures.isEmpty()) {
            draft.put(List.of(key), closures, closures.get(0).location());
        }
    }

    private static Map<String, Object> closure(String name, Setting nodes, Map<String, Setting> row, long lead) {
        Map<String, Object> closure = new LinkedHashMap<>();
        closure.put("name", name);
        closure.put("nodes", SlurmNodes.hosts(nodes).toString());
        closure.put("from", moment(start(row), lead).toString());
        Setting end = end(row);
        if (!end.isNothing()) {
            closure.put("to", moment(end, 0).toString());
        }
        return closure;
    }

    private static Timestamp moment(Setting time, long lead) {
        return Timestamp.parse(time.value())
                .filter(read -> read.clock() >= lead && read.clock() <= 100 * Durations.END_OF_TIME)
                .orElseThrow(() -> time.error(
                        "must be a time such as 2024-01-31T08:00:00, not " + InputException.quote(time.value())))
                .plus(-lead);
    }

    private static Setting column(Map<String, Setting> row, String... names) {
        for (String name : names) {
            Setting setting = row.get(name.toLowerCase(Locale.ROOT));
            if (setting != null) {
                return setting;
            }
        }
        throw new InputException(
                row.values().iterator().next().location(),
                "there is no " + names[0] + "; add it to the command's format");
    }
}
