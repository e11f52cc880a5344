package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            "licensename",
            "aggregatedblock",
            "frontendname",
            "poweraction");

    private final SiteDraft draft;
    private final boolean isReport;
    private final Map<String, Setting> settings = new LinkedHashMap<>();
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
        line.forEach(setting -> settings.put(setting.key().equals("feature") ? "features" : setting.key(), setting));
        return settings;
    }

    static Optional<Setting> first(Map<String, Setting> line, String... keys) {
        return Stream.of(keys).map(line::get).filter(Objects::nonNull).findFirst();
    }

    void add(List<Setting> line) {
        String subject = line.get(0).key();
        if (!opensRecord(subject)) {
            settings.putAll(byKey(line));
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

    /** Returns a setting of the whole cluster in lower case, or the empty string. */
    String word(String key) {
        return first(settings, key).map(Setting::word).orElse("");
    }

    /** Writes all that was added; {@code devices} are the lines of {@code gres.conf}. */
    void write(List<List<Setting>> devices, List<Map<String, Setting>> events, @Nullable Path topologyFile) {
        Setting blockSizes = settings.remove("blocksizes");
        SlurmSettings.read(settings, draft);
        SlurmNodes nodes = new SlurmNodes(draft);
        of("nodename").forEach(record -> nodes.add(record, isReport));
        of("downnodes").forEach(nodes::addStates);
        devices.forEach(line -> nodes.addDevices(byKey(line)));
        nodes.write();
        if (!isReport && !SlurmValues.list(word("grestypes")).contains("gpu")) {
            draft.note("GresTypes lacks gpu, so Slurm would give no job the GPUs that are kept here", nodes.withGpus());
        }
        first(settings, "maxnodecount").ifPresent(nodes::noteRoomForMore);
        Map<String, String> topologies =
                topologyFile == null ? Map.of() : TopologyFile.read(topologyFile, nodes, draft);
        SlurmPartitions partitions = new SlurmPartitions(draft, nodes, isReport, word("preemptmode"), topologies);
        of("nodeset").forEach(partitions::addNodeSet);
        of("partitionname").forEach(partitions::add);
        if (topologyFile == null) {
            new SlurmSwitches(draft, nodes, word("topologyplugin").equals("topology/tree")).write(of("switchname"));
            writeBlocks(blockSizes, nodes);
        }
        for (Map<String, Setting> licence : of("licensename")) {
            Setting name = requireNonNull(licence.get("licensename"));
            draft.put(
                    List.of("licences", name.word()),
                    first(licence, "total").map(Setting::count).orElse(0L),
                    name.location());
        }
        SlurmClosures closures = new SlurmClosures(draft, nodes);
        closures.reservations(of("reservationname"));
        closures.outages(events);
        of("frontendname").forEach(record -> Target.top(draft).unmodelled(requireNonNull(record.get("frontendname"))));
    }

    /** A report has the larger blocks too, and the size of each. */
    private void writeBlocks(@Nullable Setting stated, SlurmNodes nodes) {
        List<Map<String, Setting>> lines = of("blockname");
        boolean isUsed = word("topologyplugin").equals("topology/block");
        if (isUsed == lines.isEmpty()) {
            draft.note(
                    isUsed
                            ? "TopologyPlugin is topology/block, but no block is given; add topology.conf"
                            : "the blocks place no job, since TopologyPlugin is not topology/block");
        }
        if (lines.isEmpty()) {
            return;
        }
        Setting first = requireNonNull(lines.get(0).get("blockname"));
        String reported = Stream.concat(lines.stream(), of("aggregatedblock").stream())
                .flatMap(line -> first(line, "blocksize").stream())
                .map(Setting::value)
                .distinct()
                .collect(Collectors.joining(","));
        SlurmBlocks.write(
                SlurmBlocks.OF_CONF, lines, stated != null ? stated : first.with("BlockSize", reported), nodes, draft);
        Target.top(draft).put("queue_defaults.topology", isUsed ? SlurmBlocks.OF_CONF : null, first);
    }

    private List<Map<String, Setting>> of(String subject) {
        return records.getOrDefault(subject, List.of());
    }
}
