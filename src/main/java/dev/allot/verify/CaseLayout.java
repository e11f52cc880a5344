package dev.allot.verify;

import static dev.allot.verify.Case.COMMANDS;
import static dev.allot.verify.Case.REFUSED;
import static dev.allot.verify.Case.REFUSED_WITH;
import static dev.allot.verify.Case.TRANSCRIPT;
import static dev.allot.verify.Case.VARIANTS;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Refuses a case that has a file which looks as if it were checked, but would not be. */
final class CaseLayout {
    private static final List<String> OF_A_VARIANT = List.of(TRANSCRIPT, REFUSED_WITH);

    /** Without any other file, a case fails anyway. */
    private static final List<String> OPTIONAL = List.of(TRANSCRIPT, REFUSED_WITH, VARIANTS);

    private CaseLayout() {}

    static void check(CaseRun run) {
        Case one = run.of();
        List<CaseRun> runs = one.runs();
        List<Path> known = new ArrayList<>(List.of(one.folder().resolve(VARIANTS)));
        for (String kind : OF_A_VARIANT) {
            known.add(one.folder().resolve(kind));
            runs.forEach(each -> known.add(each.file(kind)));
        }
        for (Path file : Inputs.filesIn(one.folder())) {
            if (!known.contains(file)) {
                checkStray(file, runs);
            }
        }
        if (one.has(TRANSCRIPT) && (one.has(COMMANDS) || one.hasExpected())) {
            throw fault(one.scriptFile(), "takes the place of commands and expected; delete those, or this");
        }
        boolean isPlain = run.variant().isEmpty();
        if (Files.exists(run.file(TRANSCRIPT))
                && (Files.exists(run.file(REFUSED_WITH)) || (isPlain && one.has(REFUSED)))) {
            throw fault(run.file(TRANSCRIPT), "a run that must be refused has no transcript; delete one of the two");
        }
        if (isPlain && one.has(REFUSED_WITH) && one.hasExpected() && !one.has(REFUSED)) {
            throw fault(
                    run.file(REFUSED_WITH), "takes the place of expected; a transcript holds both answers and errors");
        }
    }

    private static void checkStray(Path file, List<CaseRun> runs) {
        String name = file.getFileName().toString();
        if (name.startsWith(".") || name.startsWith("#") || name.endsWith("~")) {
            return;
        }
        String bare = name.replaceFirst("(?i)\\.txt$", "");
        int dot = bare.lastIndexOf('.');
        Optional<String> ofCase = Suggestions.nearest(bare, OPTIONAL);
        Optional<String> ofVariant =
                dot < 0 ? Optional.empty() : Suggestions.nearest(bare.substring(dot + 1), OF_A_VARIANT);
        if ((ofCase.isEmpty() && ofVariant.isEmpty()) || isMentioned(name, runs)) {
            return;
        }
        if (ofCase.isPresent()) {
            throw fault(file, "would not be read; did you mean '" + ofCase.get() + "'?");
        }
        String variant = bare.substring(0, dot);
        throw fault(
                file,
                runs.stream().anyMatch(run -> run.variant().equals(variant))
                        ? "would not be read; did you mean '" + variant + "." + ofVariant.orElseThrow() + "'?"
                        : "there is no variant '" + variant + "'; add its line to the file variants, or delete this");
    }

    /** A graph or a jobspec may have any name. */
    private static boolean isMentioned(String name, List<CaseRun> runs) {
        return runs.stream().flatMap(run -> run.commandLine().stream()).anyMatch(word -> word.endsWith(name))
                || runs.get(0).of().script().commands().stream().anyMatch(command -> command.contains(name));
    }

    private static InputException fault(Path file, String reason) {
        return new InputException(Location.of(file.toString()), reason);
    }
}
