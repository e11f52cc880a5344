package dev.allot.site.load;

import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.site.slurm.ConfFile;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a site's folder that were not read, although they may have been meant to be. */
final class UnreadFiles {
    private static final int MOST_NAMED = 10;

    /** Hidden files, pages, logs, scripts, and those of Slurm's files that bear on no schedule. */
    private static final Pattern OTHER_NAME =
            Pattern.compile("(?i)\\..*|readme.*|.*\\.(html|md|sh|key|(swf|jsonl)(\\.gz)?)"
                    + "|(cgroup\\w*|slurmdbd|plugstack|acct_gather|mpi|oci|job_container|nonstop)\\.conf");

    /** How a job log begins, or what allot writes: a summary, its JSON, a shard, or a table of jobs or of runs. */
    private static final Pattern OTHER_HEAD = Pattern.compile(
            "(?im)\\A\\s*\\z|\\bJobID(Raw)?\\b.*\\bSubmit\\b|\\bSubmit\\b.*\\bJobID"
                    + "|\\A(Trace|Site)  |\\A\\{\\s*\"(trace|sweep|version|jobs)\"|\"jobs\"\\s*:\\s*\\[|\\Ajob_id,|\\A.*\\bmean_wait\\b");

    private final List<Path> files;

    UnreadFiles(@Nullable Path site, SiteDraft draft) {
        // Slurm's files are read with those beside them, but any other file alone.
        Path folder = site == null || Files.isDirectory(site)
                ? site
                : draft.hasSource(site) ? requireNonNullElse(site.getParent(), Path.of(".")) : null;
        files = folder == null || !Files.isReadable(folder)
                ? List.of()
                : Inputs.filesIn(folder).stream()
                        .filter(file -> !draft.hasSource(file) && mayBeOfTheSite(file))
                        .toList();
    }

    private static boolean mayBeOfTheSite(Path file) {
        try {
            return !OTHER_NAME.matcher(String.valueOf(file.getFileName())).matches()
                    && !OTHER_HEAD.matcher(ConfFile.head(file)).find();
        } catch (InputException unreadable) {
            return true;
        }
    }

    /** Names them, but for those that the command reads as something else. */
    Optional<String> note(Collection<Path> inputs) {
        List<Path> read = inputs.stream().map(UnreadFiles::absolute).toList();
        List<String> names = files.stream()
                .filter(file -> !read.contains(absolute(file)))
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
        int named = Math.min(names.size(), MOST_NAMED);
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("not read in the site's folder: " + String.join(", ", names.subList(0, named))
                        + (names.size() > named ? " and " + (names.size() - named) + " more" : ""));
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }
}
