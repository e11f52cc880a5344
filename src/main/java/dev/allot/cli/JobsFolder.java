package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.report.JobsCsv;
import dev.allot.report.Label;
import dev.allot.report.Sweep;
import dev.allot.sim.JobRecord;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;

/**
 * Writes the jobs of each run of a sweep as it ends, to a file named for its row: {@code 2-load-1.2.csv}. It replaces
 * no file, and leaves none of another study beside its own.
 */
final class JobsFolder implements ObjIntConsumer<List<JobRecord>> {
    private static final int LONGEST_LABEL = 120;
    private static final Pattern NAME_OF_A_RUN = Pattern.compile("[0-9]+-[A-Za-z0-9_.=+-]*\\.csv");

    /** Says which study's shards share the folder. Shards that start together take turns by its lock. */
    private static final String STUDY_FILE = ".allot-study";

    private final Path folder;
    private final Map<Integer, Path> files = new HashMap<>();

    JobsFolder(Path folder, Sweep sweep, List<Integer> cells, OutputFiles outputs) {
        this.folder = folder;
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException(
                    Location.of(folder.toString()), "is a file; compare writes a folder with a file for each run");
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw Inputs.failure(folder.toString(), e);
        }
        List<Label> labels = sweep.labels();
        for (int cell : cells) {
            String label =
                    labels.get(sweep.rowOf(cell)).toString().replace("%", "pct").replaceAll("[^A-Za-z0-9_.=+-]+", "-");
            String repeat = sweep.repeatOf(cell) == 0 ? "" : "-repeat-" + (sweep.repeatOf(cell) + 1);
            Path file = folder.resolve((sweep.rowOf(cell) + 1) + "-"
                    + label.substring(0, Math.min(label.length(), LONGEST_LABEL)) + repeat + ".csv");
            files.put(cell, file);
        }
        outputs.checkDistinct(files.values());
    }

    /**
     * Moves earlier runs' files into a new subfolder, and returns that if there were any.
     *
     * @param study what tells a sharded study from any other, so that the files of its other shards stay; else empty
     */
    Optional<Path> makeRoom(String study) {
        Path note = folder.resolve(STUDY_FILE);
        try {
            if (study.isEmpty()) {
                Files.deleteIfExists(note);
                return setAside(true);
            }
            try (RandomAccessFile shared = new RandomAccessFile(note.toFile(), "rw")) {
                lockIfPossible(shared);
                Optional<Path> earlier = setAside(!study.equals(shared.readLine()));
                shared.seek(0);
                shared.write((study + "\n").getBytes(UTF_8));
                return earlier;
            }
        } catch (IOException e) {
            throw Inputs.failure(folder.toString(), e);
        }
    }

    private static void lockIfPossible(RandomAccessFile file) {
        try {
            file.getChannel().lock();
        } catch (IOException unsupported) {
            // Some parallel file systems are mounted without locks. Moving files loses none even then.
        }
    }

    private Optional<Path> setAside(boolean isAnotherStudy) throws IOException {
        Set<Path> own = Set.copyOf(files.values());
        List<Path> earlier = Inputs.filesIn(folder).stream()
                .filter(file -> own.contains(file)
                        || (isAnotherStudy
                                && NAME_OF_A_RUN
                                        .matcher(file.getFileName().toString())
                                        .matches()
                                && JobsCsv.isOne(file)))
                .toList();
        if (earlier.isEmpty()) {
            return Optional.empty();
        }
        int number = 1;
        while (Files.exists(folder.resolve("earlier-" + number), LinkOption.NOFOLLOW_LINKS)) {
            number++;
        }
        Path aside = Files.createDirectories(folder.resolve("earlier-" + number));
        for (Path file : earlier) {
            Files.move(file, aside.resolve(file.getFileName()));
        }
        return Optional.of(aside);
    }

    @Override
    public void accept(List<JobRecord> jobs, int cell) {
        AtomicFile.write(requireNonNull(files.get(cell)), out -> JobsCsv.write(jobs, out));
    }
}
