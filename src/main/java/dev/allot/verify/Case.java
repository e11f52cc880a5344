package dev.allot.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A folder that holds a query's {@code args}, its {@code commands}, and what is {@code expected} of it. */
public record Case(Path folder) {
    private static final int MAX_ARGS_BYTES = 1 << 20;
    private static final int MAX_EXPECTED_BYTES = 1 << 30;
    private static final String EXPECTED = "expected";
    private static final String COMPRESSED = "expected.gz";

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
                        Location.of(root.toString()), "no case found; a case is a folder with args and commands");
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
        if (Stream.of("args", "commands", EXPECTED, COMPRESSED)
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

    List<String> arguments() {
        Path file = folder.resolve("args");
        return ShellWords.split(Inputs.readString(file, MAX_ARGS_BYTES), file.toString());
    }

    InputStream openCommands() {
        return Inputs.open(folder.resolve("commands"));
    }

    /** Returns the first line of {@code about}, or nothing. */
    String about() {
        Path file = folder.resolve("about");
        return Files.isRegularFile(file)
                ? Inputs.readString(file, MAX_ARGS_BYTES)
                        .strip()
                        .lines()
                        .findFirst()
                        .orElse("")
                : "";
    }

    boolean mustBeRefused() {
        return Files.exists(folder.resolve("refused"));
    }

    /** Returns the right answers: the main one, then any in files named {@code expected-*}. */
    List<String> expected() {
        Path main = expectedFile();
        List<String> answers = new ArrayList<>();
        if (Files.exists(main)) {
            answers.add(Inputs.readString(main, MAX_EXPECTED_BYTES));
        }
        for (Path entry : Inputs.entriesOf(folder)) {
            if (entry.getFileName().toString().startsWith(EXPECTED + "-") && Files.isRegularFile(entry)) {
                answers.add(Inputs.readString(entry, MAX_EXPECTED_BYTES));
            }
        }
        return answers;
    }

    /** Replaces the main answer, compressed if it was. */
    void expect(String answers) {
        Path file = expectedFile();
        AtomicFile.write(file, out -> {
            try (OutputStream text = file.endsWith(COMPRESSED) ? new GZIPOutputStream(out) : out) {
                text.write(answers.getBytes(UTF_8));
            }
        });
    }

    private Path expectedFile() {
        boolean compressed = !Files.exists(folder.resolve(EXPECTED)) && Files.exists(folder.resolve(COMPRESSED));
        return folder.resolve(compressed ? COMPRESSED : EXPECTED);
    }
}
