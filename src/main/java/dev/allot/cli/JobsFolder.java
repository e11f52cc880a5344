package dev.allot.cli;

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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Writes the jobs of each run of a sweep as it ends, to a file named for its row: {@code 2-load-1.2.csv}. */
final class JobsFolder implements ObjIntConsumer<List<JobRecord>> {
    private static final int LONGEST_LABEL = 120;

    private final Map<Integer, Path> files = new HashMap<>();

    JobsFolder(Path folder, Sweep sweep, List<Integer> cells, OutputFiles outputs) {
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

    @Override
    public void accept(List<JobRecord> jobs, int cell) {
        AtomicFile.write(requireNonNull(files.get(cell)), out -> JobsCsv.write(jobs, out));
    }
}
