package dev.allot.verify;

import dev.allot.io.Inputs;
import dev.allot.verify.Judgement.Got;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Judges the errors of a run that was refused, as it had to be, by its file {@code refused-with} if it has one. */
final class RefusalCheck {
    private static final Pattern FAULT_OPENING = Pattern.compile("^(allot|(<stdin>|commands):[0-9]+): ");

    private static final Pattern UNOPENED_FILE = Pattern.compile(
            ": (no such file|permission denied|[Nn]ot a directory|is a directory, not a file|the folder has no "
                    + "|no site here)");

    /**
     * A word that allot does not know or misses, among the arguments or in a command. An error in a file starts with
     * its name, and what {@code find} is asked is input, as a shape is.
     */
    private static final Pattern MISTYPED_WORD = Pattern.compile("^(unknown (?!predicate |type )|usage: )"
            + "|^--.*: (unknown |that is no setting |expected KEY=VALUE)"
            + "|^[^:]*: the allowlist names |give one with -L$");

    private RefusalCheck() {}

    /** The first error is the reason, since later ones may follow from it. */
    static Judgement judge(String errors, boolean blamesCommandLine, Path file, boolean update) {
        String error = withoutOpening(errors.lines()
                .filter(FAULT_OPENING.asPredicate())
                .findFirst()
                .orElse(errors.strip().lines().findFirst().orElse("")));
        // That is what a mistyped path says, and recording it would hide the slip for good.
        boolean lacksFile = UNOPENED_FILE.matcher(error).find();
        boolean isSlip =
                lacksFile || blamesCommandLine || MISTYPED_WORD.matcher(error).find();
        Got got = new Got(file, error + "\n", !error.isEmpty() && (Files.exists(file) ? !lacksFile : !isSlip));
        String name = file.getFileName().toString();
        List<String> advice = new ArrayList<>();
        if (lacksFile) {
            advice.add("is a path mistyped? If the file is meant to be missing, write that error in " + name);
        }
        if (!Files.exists(file) && isSlip) {
            if (!lacksFile) {
                advice.add("is a word mistyped? If it is meant to be wrong, write that error in " + name);
            }
            return new Judgement(Differences.of("refused for a fault of the case itself: " + error), advice, got);
        }
        if (!Files.exists(file)) {
            advice.add("refused with: " + error);
            if (!update) {
                advice.add("--update records this reason in " + name);
            }
            return new Judgement(Differences.NONE, advice, got);
        }
        List<String> differences = missing(spaced(errors), file);
        if (differences.isEmpty()) {
            return Judgement.PASSED;
        }
        errors.lines().forEach(line -> differences.add("got: " + line));
        return new Judgement(Differences.of(differences), advice, got);
    }

    private static List<String> missing(String errors, Path file) {
        List<String> lines =
                Inputs.readString(file, Case.MAX_SMALL_BYTES).lines().toList();
        List<String> differences = new ArrayList<>();
        boolean checksNothing = true;
        for (int i = 0; i < lines.size(); i++) {
            String wanted = withoutOpening(spaced(lines.get(i)).strip());
            checksNothing &= wanted.isEmpty();
            if (!errors.contains(wanted)) {
                boolean inOtherCase = errors.toLowerCase(Locale.ROOT).contains(wanted.toLowerCase(Locale.ROOT));
                differences.add(file.getFileName() + ":" + (i + 1) + ": the error lacks '" + wanted + "'"
                        + (inOtherCase ? "; only the letter case differs" : ""));
            }
        }
        if (checksNothing) {
            differences.add(file.getFileName() + ": holds no text to look for");
        }
        return differences;
    }

    /** Text copied from a page may have spaces of other kinds, which look the same. */
    private static String spaced(String text) {
        return text.replaceAll("\\h", " ");
    }

    private static String withoutOpening(String line) {
        return FAULT_OPENING.matcher(line).replaceFirst("");
    }
}
