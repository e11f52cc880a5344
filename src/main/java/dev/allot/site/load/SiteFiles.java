package dev.allot.site.load;

import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.slurm.ConfFile;
import dev.allot.site.slurm.ScontrolReport;
import dev.allot.site.slurm.SlurmSite;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a site in any form, which it tells from what the path holds. */
final class SiteFiles {
    private static final Pattern CONF =
            Pattern.compile("(?im)^\\s*(ClusterName|SlurmctldHost|NodeName|PartitionName)\\s*=");
    private static final Pattern TOML = Pattern.compile("(?m)^\\s*\\[\\[?(queues|policy|resource)[.\\]]");

    private SiteFiles() {}

    /** Returns the site as allot's own file, yet to be checked; for null, an empty one. */
    static SiteDraft read(@Nullable Path path) {
        return path == null
                ? new SiteDraft("none", Location.of("--set"))
                : Files.isDirectory(path) ? ofFolder(path) : ofFile(path);
    }

    private static SiteDraft ofFolder(Path folder) {
        if (Files.isRegularFile(folder.resolve("slurm.conf"))) {
            return SlurmSite.ofConf(folder.resolve("slurm.conf"));
        }
        if (Files.isRegularFile(folder.resolve("site.yaml"))) {
            return from(List.of(folder.resolve("site.yaml")), ofYaml(folder.resolve("site.yaml")));
        }
        List<Path> files = Inputs.filesIn(folder);
        List<Path> reports = files.stream()
                .filter(file -> ScontrolReport.opens(ConfFile.head(file)))
                .toList();
        List<Path> tables =
                files.stream().filter(file -> file.toString().endsWith(".toml")).toList();
        if (reports.isEmpty() && tables.isEmpty()) {
            throw new InputException(
                    Location.of(folder.toString()),
                    "no site here; expected slurm.conf, the output of 'scontrol show', Flux's .toml files or site.yaml");
        }
        return reports.isEmpty() ? from(tables, FluxQueues.read(tables)) : SlurmSite.ofReports(reports);
    }

    private static SiteDraft from(List<Path> files, SiteDraft draft) {
        files.forEach(draft::addSource);
        return draft;
    }

    private static SiteDraft ofFile(Path file) {
        // What is read of a pipe is gone, so it can only be the one form that needs no look ahead.
        String head = Files.isRegularFile(file) ? ConfFile.head(file) : "";
        if (ScontrolReport.opens(head)) {
            return SlurmSite.ofReports(List.of(file));
        }
        if (file.toString().endsWith(".toml") || TOML.matcher(head).find()) {
            return FluxQueues.read(List.of(file));
        }
        return file.toString().endsWith(".conf") || CONF.matcher(head).find() ? SlurmSite.ofConf(file) : ofYaml(file);
    }

    private static SiteDraft ofYaml(Path file) {
        Document site = Document.read(file);
        site.require("version");
        SiteDraft draft = new SiteDraft(String.valueOf(file.getFileName()), site.location());
        site.entries().forEach((key, value) -> draft.put(List.of(key), value, value.location()));
        return draft;
    }
}
