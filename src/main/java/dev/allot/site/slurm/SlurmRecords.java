package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sorts the lines of Slurm's configuration by what they describe, and translates them in the order they depend on. */
final class SlurmRecords {
    private static final List<String> SUBJECTS = List.of(
            "nodename",
            "nodeset",
            "partitionname",
            "switchname",
            "reservationname",
            "downnodes",
            "blockname",
            "frontendname");

    private final SiteDraft draft;
    private final boolean isReport;
    private final Map<String, List<Map<String, Setting>>> records = new HashMap<>();
    private final Map<String, Map<String, Setting>> defaults = new HashMap<>();

    /** {@code isReport} says that the lines are what {@code scontrol show} prints. */
    SlurmRecords(SiteDraft draft, boolean isReport) {
        this.draft = draft;
        this.isReport = isReport;
    }

    static boolean opensRecord(String key) {
        return SUBJECTS.contains(key);
    }

    static Map<String, Setting> byKey(List<Setting> line) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        line.forEach(setting -> settings.put(setting.key(), setting));
        return settings;
    }

    void add(List<Setting> line) {
        String subject = line.get(0).key();
        if (!opensRecord(subject)) {
            line.forEach(setting -> SlurmSettings.read(setting, draft));
            return;
        }
        Map<String, Setting> record = new LinkedHashMap<>(defaults.getOrDefault(subject, Map.of()));
        record.putAll(byKey(line));
        if (line.get(0).value().equalsIgnoreCase("DEFAULT") && !isReport) {
            defaults.put(subject, record);
        } else {
            records.computeIfAbsent(subject, key -> new ArrayList<>()).add(record);
        }
    }

    /** Takes the rows of {@code sacctmgr}'s table, which names its columns in its own way. */
    void addReservations(List<Map<String, Setting>> rows) {
        records.computeIfAbsent("reservationname", key -> new ArrayList<>()).addAll(rows);
    }

    /** Writes all that was added; {@code devices} are the lines of {@code gres.conf}. */
    void write(List<List<Setting>> devices) {
        SlurmNodes nodes = new SlurmNodes(draft);
        of("nodename").forEach(record -> nodes.add(record, isReport));
        devices.forEach(line -> nodes.addDevices(byKey(line)));
        nodes.write();
        SlurmPartitions partitions = new SlurmPartitions(draft, nodes);
        of("nodeset").forEach(partitions::addNodeSet);
        of("partitionname").forEach(record -> partitions.add(record, isReport));
        of("switchname").forEach(this::addSwitch);
        SlurmClosures.reservations(of("reservationname"), nodes, draft);
        for (String subject : List.of("downnodes", "blockname", "frontendname")) {
            of(subject).forEach(record -> Target.top(draft).unmodelled(requireNonNull(record.get(subject))));
        }
    }

    private List<Map<String, Setting>> of(String subject) {
        return records.getOrDefault(subject, List.of());
    }

    private void addSwitch(Map<String, Setting> record) {
        Setting name = requireNonNull(record.get("switchname"));
        Target entry = Target.top(draft).in("switches", name.value()).made(name.location());
        Setting below = record.get("switches");
        Setting hosts = record.get("nodes");
        if (below != null && !below.isNothing()) {
            List<String> names = new ArrayList<>();
            SlurmNodes.hosts(below).forEach(names::add);
            entry.put("switches", names, below);
        } else if (hosts != null) {
            entry.put("nodes", SlurmNodes.hosts(hosts).toString(), hosts);
        }
    }
}
