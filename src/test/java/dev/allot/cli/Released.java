package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files and answers of release 0.1.0. They are never written again by a later build. */
final class Released {
    static final Path MACHINE = file("machine.yaml");

    private Released() {}

    static Path file(String name) {
        return Path.of("src/test/resources/released", name);
    }

    /** Replays the released trace, and holds each job to its recorded row. A row may gain columns at its end. */
    static void assertSchedule(String recorded, Path scratch, Object... options) throws IOException {
        Path jobs = scratch.resolve("jobs.csv");
        List<Object> command = new ArrayList<>(List.of("simulate", file("trace.jsonl"), "-L", MACHINE, "--jobs", jobs));
        command.addAll(List.of(options));

        Ran ran = Ran.allot(command.toArray());

        assertThat(ran.err()).isEmpty();
        assertThat(ran.out()).contains("43 jobs, 0 skipped");
        assertThat(Files.readAllLines(jobs))
                .zipSatisfy(
                        Files.readAllLines(file(recorded)),
                        (row, released) ->
                                assertThat(uncorrected(row, row) + ",").startsWith(uncorrected(released, row) + ","));
    }

    /** The release counted what was reserved as in use, so causes that now tell the two apart are left out. */
    private static String uncorrected(String text, String row) {
        return row.contains(" reserved") ? text.replaceFirst("(?<= fit| fits): [^\"]*", "") : text;
    }
}
