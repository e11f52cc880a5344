package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads a Slurm site from its own files, or from what {@code scontrol} shows; either way with {@code sacctmgr}'s. */
public final class SlurmSite {
    private static final String RESERVATIONS = "reservations.txt";

    private SlurmSite() {}

    /** Returns whether a text that begins so is the output of {@code scontrol show}. */
    public static boolean isReport(String head) {
        return ScontrolReport.opens(head);
    }

    /** Reads {@code slurm.conf} and the files beside it. */
    public static SiteDraft ofConf(Path conf) {
        SiteDraft draft = SlurmSettings.draft(Location.of(conf.toString()));
        SlurmRecords records = new SlurmRecords(draft, false);
        List<List<Setting>> lines = ConfFile.read(conf);
        if (lines.isEmpty()) {
            throw new InputException(Location.of(conf.toString()), "the file has no settings");
        }
        lines.forEach(records::add);
        beside(conf, RESERVATIONS).ifPresent(file -> addReservations(file, records));
        beside(conf, "topology.conf").ifPresent(file -> ConfFile.read(file).forEach(records::add));
        records.write(beside(conf, "gres.conf").map(ConfFile::read).orElse(List.of()));
        return withAccounting(draft, conf);
    }

    /** Reads reports, which lie in one folder. */
    public static SiteDraft ofReports(List<Path> reports) {
        Location source = Location.of(reports.get(0).toString());
        SiteDraft draft = SlurmSettings.draft(source);
        SlurmRecords records = new SlurmRecords(draft, true);
        reports.forEach(report -> ScontrolReport.read(report, records));
        beside(reports.get(0), RESERVATIONS)
                .filter(file -> !reports.contains(file))
                .ifPresent(file -> addReservations(file, records));
        if (!draft.has(List.of("backfill", "enabled"))) {
            draft.unmodelled("the scheduler's settings", "unknown without 'scontrol show config'", source);
        }
        records.write(List.of());
        return withAccounting(draft, reports.get(0));
    }

    private static void addReservations(Path file, SlurmRecords records) {
        if (isReport(String.join("\n", ConfFile.linesOf(file)))) {
            ScontrolReport.read(file, records);
        } else {
            records.addReservations(SacctmgrTable.read(file, "Name", "sacctmgr -P show reservation"));
        }
    }

    private static SiteDraft withAccounting(SiteDraft draft, Path neighbour) {
        beside(neighbour, "accounts.cfg").ifPresent(file -> SlurmAccounting.dump(file, draft));
        beside(neighbour, "qos.txt")
                .ifPresent(file -> SacctmgrTable.read(file, "Name", "sacctmgr -P show qos")
                        .forEach(row -> SlurmAccounting.qos(requireNonNull(row.get("name")), row.values(), draft)));
        beside(neighbour, "events.txt")
                .ifPresent(file ->
                        SlurmClosures.outages(SacctmgrTable.read(file, "NodeName", "sacctmgr -P show event"), draft));
        for (String name : List.of("topology.yaml", "job_submit.lua", "burst_buffer.conf")) {
            beside(neighbour, name).ifPresent(file -> draft.unmodelled(name, "not read", Location.of(file.toString())));
        }
        return draft;
    }

    private static Optional<Path> beside(Path file, String name) {
        return Optional.of(file.resolveSibling(name)).filter(Files::isRegularFile);
    }
}
