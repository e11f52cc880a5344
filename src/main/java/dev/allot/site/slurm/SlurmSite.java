package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Reads a Slurm site from its own files, or from what {@code scontrol} shows; either way with {@code sacctmgr}'s. */
public final class SlurmSite {
    private final Path main;
    private final SiteDraft draft;
    private final SlurmRecords records;

    private SlurmSite(Path main, boolean isReport) {
        this.main = main;
        draft = SlurmSettings.draft(Location.of(main.toString()));
        records = new SlurmRecords(draft, isReport);
    }

    /** Reads {@code slurm.conf} and the files beside it. */
    public static SiteDraft ofConf(Path conf) {
        SlurmSite site = new SlurmSite(conf, false);
        List<List<Setting>> lines = site.conf(conf);
        if (lines.isEmpty()) {
            throw new InputException(Location.of(conf.toString()), "the file has no settings");
        }
        lines.forEach(site.records::add);
        if (!hasText(conf.resolveSibling("topology.yaml"))) {
            site.beside("topology.conf").ifPresent(site::addTopology);
        }
        return site.finish(site.beside("gres.conf").map(site::conf).orElse(List.of()));
    }

    /** Reads reports, which lie in one folder. */
    public static SiteDraft ofReports(List<Path> reports) {
        SlurmSite site = new SlurmSite(reports.get(0), true);
        for (Path report : reports) {
            site.draft.addSource(report);
            ScontrolReport.read(report, site.records);
        }
        if (site.records.word("schedulertype").isEmpty()) {
            site.draft.unmodelled(
                    "the scheduler's settings",
                    "unknown without 'scontrol show config'",
                    Location.of(site.main.toString()));
        }
        return site.finish(List.of());
    }

    private List<List<Setting>> conf(Path file) {
        return ConfFile.read(file, draft::addSource);
    }

    private void addTopology(Path file) {
        try {
            conf(file).forEach(records::add);
        } catch (InputException e) {
            if (records.word("topologyplugin").matches("topology/(tree|block)")) {
                throw e;
            }
            draft.note("topology.conf is left out, as it is by Slurm without topology/tree: " + e.reason());
        }
    }

    private SiteDraft finish(List<List<Setting>> devices) {
        OwnCluster cluster = new OwnCluster(records.word("clustername"), draft);
        beside("reservations.txt").ifPresent(file -> {
            if (ScontrolReport.opens(String.join("\n", ConfFile.linesOf(file)))) {
                ScontrolReport.read(file, records);
            } else {
                records.addReservations(
                        cluster.rowsOf(SacctmgrTable.read(file, "Name", "sacctmgr -P show reservation")));
            }
        });
        List<Map<String, Setting>> events = beside("events.txt")
                .map(file -> cluster.rowsOf(SacctmgrTable.read(file, "NodeName", "sacctmgr -P show event")))
                .orElse(List.of());
        records.write(
                devices,
                events,
                beside("topology.yaml")
                        .filter(SlurmSite::hasText)
                        .or(() -> unread((file, head) -> TopologyFile.opens(head)))
                        .orElse(null));
        beside("accounts.cfg").ifPresent(file -> SlurmAccounting.dump(file, cluster, draft));
        beside("qos.txt")
                .ifPresent(file -> SacctmgrTable.read(file, "Name", "sacctmgr -P show qos")
                        .forEach(row -> SlurmAccounting.qos(requireNonNull(row.get("name")), row.values(), draft)));
        if (!records.word("priorityusageresetperiod").matches("|none|now")) {
            SlurmAccounting.leaveOutUsedMinutes(draft, Location.of(main.toString()));
        }
        unread(SlurmUsage::opens).ifPresent(file -> SlurmUsage.read(file, cluster, draft));
        for (String name : List.of("job_submit.lua", "burst_buffer.conf")) {
            beside(name).ifPresent(file -> draft.unmodelled(name, "not read", Location.of(file.toString())));
        }
        return draft;
    }

    /** Returns the first file in the site's folder that has yet to be read, and is known by its name or its beginning. */
    private Optional<Path> unread(BiPredicate<Path, String> isOne) {
        Path folder = requireNonNullElse(main.getParent(), Path.of("."));
        return (Files.isReadable(folder) ? Inputs.filesIn(folder) : List.<Path>of())
                .stream()
                        .filter(file -> !draft.hasSource(file) && isOne.test(file, headOf(file)))
                        .findFirst()
                        .filter(draft::addSource);
    }

    private static boolean hasText(Path file) {
        return Files.isRegularFile(file)
                && !ConfFile.linesOf(file).stream().allMatch(line -> line.matches("\\s*(#.*|---)?"));
    }

    private static String headOf(Path file) {
        try {
            return ConfFile.head(file);
        } catch (InputException unreadable) {
            return "";
        }
    }

    /** Returns a file that is there, and has yet to be read. */
    private Optional<Path> beside(String name) {
        Optional<Path> found = Optional.of(main.resolveSibling(name))
                .filter(Files::isRegularFile)
                .filter(draft::addSource);
        // sacctmgr prints at least a header, so its export must have failed.
        if (found.isPresent()
                && name.matches(".*\\.(txt|cfg)")
                && found.orElseThrow().toFile().length() == 0) {
            draft.note(name + " is empty");
        }
        return found;
    }
}
