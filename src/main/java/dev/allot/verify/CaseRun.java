package dev.allot.verify;

import dev.allot.notation.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A case under one set of options.
 *
 * @param variant its name in the file of variants; empty for the run under {@code args} alone
 */
public record CaseRun(Case of, String variant, List<String> options) {
    /**
     * Returns the runs in whose names some filter is found, or all if there is no filter.
     *
     * @throws InputException if a filter selects nothing, since a mistyped one must not pass
     */
    public static List<CaseRun> select(List<Case> cases, List<Pattern> filters) {
        List<CaseRun> selected = new ArrayList<>();
        for (Case one : cases) {
            try {
                one.runs().stream()
                        .filter(run -> filters.isEmpty() || filters.stream().anyMatch(run::matches))
                        .forEach(selected::add);
            } catch (InputException malformed) {
                // No filter can be tried on names that cannot be read. The run meets this fault again, and fails.
                selected.add(one.plainRun());
            }
        }
        for (Pattern filter : filters) {
            if (selected.stream().noneMatch(run -> run.matches(filter))) {
                cases.forEach(Case::runs);
                throw new InputException("--filter " + InputException.quote(filter.pattern())
                        + " selects no case; --list names them all");
            }
        }
        return selected;
    }

    private boolean matches(Pattern filter) {
        return filter.matcher(name()).find();
    }

    public String name() {
        return of.folder() + (variant.isEmpty() ? "" : ":" + variant);
    }

    /** Returns this run's own file of a kind: {@code transcript}, or for a variant {@code low.transcript}. */
    Path file(String kind) {
        return of.folder().resolve(variant.isEmpty() ? kind : variant + "." + kind);
    }

    List<String> commandLine() {
        List<String> words = new ArrayList<>(of.commandLine());
        words.addAll(options);
        return words;
    }
}
