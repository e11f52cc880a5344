package dev.allot.cli;

import dev.allot.Settings;
import dev.allot.cli.repl.Choices;
import dev.allot.jobspec.io.Shape;
import dev.allot.match.rules.PruneFilters;
import java.util.ListResourceBundle;
import java.util.TreeSet;

/**
 * The library's defaults as they are typed, for help to quote as {@code ${bundle:KEY}}. An option whose field starts
 * at its default has {@code ${DEFAULT-VALUE}} instead. The prefix keeps Picocli from taking an entry for the
 * description of the option of that name.
 */
final class Defaults extends ListResourceBundle {
    @Override
    protected Object[][] getContents() {
        Settings settings = Settings.DEFAULT;
        return new Object[][] {
            {"default.policy", settings.policy().name()},
            {"default.emit", Choices.word(settings.emit())},
            {"default.spare", String.join(",", new TreeSet<>(settings.spared()))},
            {"default.levels", settings.exactLevels() ? "exact" : "skip"},
            {"default.nslots", settings.nslots() ? "--nslots" : "--no-nslots"},
            {"default.budget", Long.toString(settings.searchBudget())},
            {"default.prune-filters", PruneFilters.DEFAULT},
            {"default.task-command", String.join(" ", Shape.DEFAULT_COMMAND)}
        };
    }
}
