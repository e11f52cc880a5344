package dev.allot.report;

import static dev.allot.report.Csv.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.sim.JobRecord;
import dev.allot.sim.trace.TraceJob;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** One row for each job, in submit order. */
public final class JobsCsv {
    private static final List<String> HEADER = List.of(
            "job_id",
            "submit",
            "start",
            "end",
            "wait",
            "estimate",
            "backfilled",
            "nodes",
            "racks",
            "hosts",
            "waited_for",
            "rejected_for",
            "request",
            "name",
            "user",
            "recorded_start");

    private JobsCsv() {}

    /** Returns whether a file opens with the first columns of a jobs file, even if a spreadsheet has saved it since. */
    public static boolean isOne(Path file) {
        try (InputStream in = Inputs.open(file)) {
            String opening = new String(in.readNBytes(100), UTF_8).replaceAll("[^a-z_]+", " ");
            return opening.strip().startsWith(String.join(" ", HEADER.subList(0, 6)));
        } catch (IOException | InputException unreadable) {
            return false;
        }
    }

    /** Writes the rows and closes the stream. */
    public static void write(List<JobRecord> records, OutputStream out) throws IOException {
        Csv.write(HEADER, records.stream().map(JobsCsv::row), out);
    }

    private static List<String> row(JobRecord record) {
        TraceJob job = record.job();
        boolean ran = record.ran();
        return List.of(
                text(job.id()),
                Long.toString(job.submitted()),
                ran ? Long.toString(job.submitted() + record.waited()) : "",
                ran ? Long.toString(record.end()) : "",
                ran ? Long.toString(record.waited()) : "",
                Long.toString(job.estimate()),
                ran ? Boolean.toString(record.backfilled()) : "",
                ran ? Integer.toString(record.placement().nodes()) : "",
                ran ? Integer.toString(record.placement().racks()) : "",
                text(record.placement().hosts().toString()),
                ran ? text(record.reason()) : "",
                ran ? "" : text(record.reason()),
                text(job.request().label()),
                text(job.name()),
                text(job.user()),
                job.recordedStart() == TraceJob.UNRECORDED ? "" : Long.toString(job.recordedStart()));
    }
}
