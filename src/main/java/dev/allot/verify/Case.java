package dev.allot.verify;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A folder that holds the {@code args} of a query or a replay, its commands, and what is expected of it. */
public record Case(Path folder) {
    static final int MAX_SMALL_BYTES = 1 << 20;
    static final int MAX_EXPECTED_BYTES = 1 << 30;

    static final String ARGS = "args";
    static final String COMMANDS = "commands";
    static final String EXPECTED = "expected";
    static final String COMPRESSED = "expected.gz";
    static final String TRANSCRIPT = "transcript";
    static final String VARIANTS = "variants";
    static final String REFUSED = "refused";
    static final String REFUSED_WITH = "refused-with";

    static final String QUERY = "query";
    static final String SIMULATE = "simulate";

    /**
     * Returns the cases in and beneath some folders, each once, in order of name.
     *
     * @throws InputException if one of the folders holds none, since a mistyped path must not pass
     */
    public static List<Case> findIn(List<Path> roots) {
        List<Case> cases = new ArrayList<>();
        Set<Path> taken = new HashSet<>();
        for (Path root : roots) {
            if (!Files.isDirectory(root)) {
                throw new InputException(
                        Location.of(root.toString()), Files.exists(root) ? "not a folder" : "no such folder");
            }
            List<Case> found = new ArrayList<>();
            collect(root, new HashSet<>(), found);
            if (found.isEmpty()) {
                throw new InputException(
                        Location.of(root.toString()),
                        "no case found; a case is a folder with args and a transcript or commands");
            }
            found.stream().filter(one -> taken.add(realPath(one.folder))).forEach(cases::add);
        }
        return cases;
    }

    /** A folder with only some of a case's files counts, so that it fails and is not passed over. */
    private static void collect(Path folder, Set<Path> visited, List<Case> found) {
        if (!visited.add(realPath(folder))) {
            return;
        }
        if (Stream.of(ARGS, COMMANDS, EXPECTED, COMPRESSED, TRANSCRIPT, VARIANTS, REFUSED_WITH)
                .map(folder::resolve)
                .anyMatch(Files::isRegularFile)) {
            found.add(new Case(folder));
        }
        for (Path entry : Inputs.entriesOf(folder)) {
            if (Files.isDirectory(entry) && !entry.getFileName().toString().startsWith(".")) {
                collect(entry, visited, found);
            }
        }
    }

    private static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException fault) {
            throw Inputs.failure(folder.toString(), fault);
        }
    }

    /**
     * Returns the run under {@code args} alone, then one for each variant. Beside variants, the first is made only if
     * it has an answer of its own.
     *
     * @throws InputException if the file {@code variants} is malformed
     */
    public List<CaseRun> runs() {
        List<CaseRun> runs = new ArrayList<>();
        if (!has(VARIANTS) || hasExpected() || has(TRANSCRIPT) || has(REFUSED) || has(REFUSED_WITH)) {
            runs.add(plainRun());
        }
        if (has(VARIANTS)) {
            Path file = folder.resolve(VARIANTS);
            VariantsFile.parse(Inputs.readString(file, MAX_SMALL_BYTES), file.toString())
                    .forEach((name, options) -> runs.add(new CaseRun(this, name, options)));
        }
        return runs;
    }

    CaseRun plainRun() {
        return new CaseRun(this, "", List.of());
    }

    boolean has(String file) {
        return Files.isRegularFile(folder.resolve(file));
    }

    /** Returns the words of {@code args}, of which the first is the command. */
    List<String> commandLine() {
        Path file = folder.resolve(ARGS);
        List<String> words =
                new ArrayList<>(ShellWords.split(Inputs.readString(file, MAX_SMALL_BYTES), file.toString()));
        if (words.isEmpty() || !List.of(QUERY, SIMULATE).contains(words.get(0))) {
            words.add(0, QUERY);
        }
        return words;
    }

    /** Returns the commands that all its runs share, from either file that may hold them. */
    Transcript script() {
        Path file = scriptFile();
        if (!Files.exists(file)) {
            return Transcript.ofScript("", COMMANDS);
        }
        String text = Inputs.readString(file, Transcript.MAX_BYTES);
        return has(TRANSCRIPT) ? Transcript.parse(text, file.toString()) : Transcript.ofScript(text, file.toString());
    }

    Path scriptFile() {
        return folder.resolve(has(TRANSCRIPT) ? TRANSCRIPT : COMMANDS);
    }

    /** Returns the first line of {@code about}, or nothing. */
    String about() {
        return has("about")
                ? Inputs.readString(folder.resolve("about"), MAX_SMALL_BYTES)
                        .strip()
                        .lines()
                        .findFirst()
                        .orElse("")
                : "";
    }

    boolean hasExpected() {
        return !expectedFiles().isEmpty();
    }

    /** Returns the right answers: the main one, then any in files named {@code expected-*}. */
    List<String> expected() {
        return expectedFiles().stream()
                .map(file -> Inputs.readString(file, MAX_EXPECTED_BYTES))
                .toList();
    }

    private List<Path> expectedFiles() {
        return Stream.concat(
                        Stream.of(expectedFile()).filter(Files::exists),
                        Inputs.filesIn(folder).stream()
                                .filter(file -> file.getFileName().toString().startsWith(EXPECTED + "-")))
                .toList();
    }

    /** Returns where the main answer is kept, which stays compressed if it was. */
    Path expectedFile() {
        boolean compressed = !Files.exists(folder.resolve(EXPECTED)) && Files.exists(folder.resolve(COMPRESSED));
        return folder.resolve(compressed ? COMPRESSED : EXPECTED);
    }
}
