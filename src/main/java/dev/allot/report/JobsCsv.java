package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.allot.sim.JobRecord;
import dev.allot.sim.trace.TraceJob;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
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
            "user");

    /** Spreadsheets in many locales also split at these, which would let a name start a cell of its own. */
    private static final QuoteStrategy QUOTE_OTHER_SEPARATORS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    };

    private JobsCsv() {}

    /** Writes the rows and closes the stream. */
    public static void write(List<JobRecord> records, OutputStream out) throws IOException {
        try (CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QUOTE_OTHER_SEPARATORS)
                .build(new OutputStreamWriter(out, UTF_8))) {
            csv.writeRecord(HEADER);
            for (JobRecord record : records) {
                csv.writeRecord(row(record));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static String[] row(JobRecord record) {
        TraceJob job = record.job();
        boolean ran = record.ran();
        return new String[] {
            text(job.id()),
            Long.toString(job.submit()),
            ran ? Long.toString(record.start()) : "",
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
            text(job.user())
        };
    }

    /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
    private static String text(String value) {
        String start = value.stripLeading();
        return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + value : value;
    }
}
