package dev.allot.site.load;

import dev.allot.io.Document;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import dev.allot.site.slurm.Setting;
import dev.allot.site.slurm.SlurmSettings;
import dev.allot.site.yaml.SiteDraft;
import java.util.List;
import java.util.Locale;

/** Applies a what-if setting, named as in {@code slurm.conf} or by its dotted path in the site file. */
final class Overrides {
    /** The mappings whose keys the site chooses. A new key in one is more likely a slip than a wish. */
    private static final List<String> NAMED = List.of("queues", "qos", "accounts", "nodes", "switches");

    private Overrides() {}

    static SiteChange apply(String override, SiteDraft draft) {
        Document before = draft.toDocument();
        write(override, draft);
        return SiteChange.between(override, before, draft.toDocument());
    }

    private static void write(String override, SiteDraft draft) {
        Location location = Location.of("--set " + override);
        String[] pair = override.split("=", 2);
        if (pair.length < 2 || pair[0].isBlank()) {
            throw new InputException(location, "expected KEY=VALUE");
        }
        String key = pair[0].strip();
        String text = pair[1].strip();
        if (SlurmSettings.override(new Setting(key, text, location), draft)) {
            return;
        }
        List<String> path = List.of(key.split("\\.", -1));
        if (path.size() == 1 && !key.equals(key.toLowerCase(Locale.ROOT))) {
            throw new InputException(
                    location,
                    "that is no setting of Slurm's that is modelled; 'allot site --to yaml' shows those that are");
        }
        if (path.size() > 2 && NAMED.contains(path.get(0)) && !draft.has(path.subList(0, 2))) {
            throw new InputException(
                    location,
                    Suggestions.unknown(
                            "name under '" + path.get(0) + "'", path.get(1), draft.keys(path.subList(0, 1))));
        }
        draft.put(path, text.isEmpty() ? null : value(text, location), location);
    }

    private static Document value(String text, Location location) {
        try {
            return Document.parse(text, location.source());
        } catch (InputException e) {
            throw new InputException(location, e.reason());
        }
    }
}
