package dev.allot.site.load;

import dev.allot.io.Document;
import dev.allot.site.Site;
import dev.allot.site.yaml.SiteDraft;
import dev.allot.site.yaml.SiteReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A site as a user named it, and what they should be told of its files and of what they set. */
public final class LoadedSite {
    private final Document file;
    private final Site site;
    private final List<String> notes;
    private final UnreadFiles unread;
    private final List<SiteChange> changes;

    /**
     * Reads a site, and applies overrides of the form {@code KEY=VALUE}.
     *
     * @param path null for no site but the overrides
     */
    public LoadedSite(@Nullable Path path, List<String> overrides) {
        SiteDraft draft = SiteFiles.read(path);
        unread = new UnreadFiles(path, draft);
        changes = overrides.stream()
                .map(override -> Overrides.apply(override, draft))
                .toList();
        if (!overrides.isEmpty()) {
            // The name is in every report, and so a saved what-if says what was changed.
            Document name = draft.toDocument().require("name");
            draft.put(List.of("name"), name.asText() + " with " + String.join(" ", overrides), name.location());
        }
        file = draft.toDocument();
        site = SiteReader.read(file);
        notes = draft.notes();
    }

    /** Returns the site as allot's own file. */
    public Document file() {
        return file;
    }

    public Site site() {
        return site;
    }

    /**
     * Returns the notes for one use of the site.
     *
     * @param slurmQueue whether the queue policy is {@code slurm}
     * @param otherMachine whether a graph takes the place of the site's own machine
     * @param inputs the other files that the command reads
     */
    public List<String> notes(boolean slurmQueue, boolean otherMachine, Collection<Path> inputs) {
        List<String> all = new ArrayList<>(notes);
        unread.note(inputs).ifPresent(all::add);
        SiteChange.Use use = new SiteChange.Use(file, site, slurmQueue, otherMachine);
        changes.forEach(change -> change.note(use).ifPresent(all::add));
        return all;
    }
}
