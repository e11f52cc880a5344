package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Tables that a spreadsheet opens safely. */
final class Csv {
    /** Spreadsheets in many locales also split at these, which would let a name start a cell of its own. */
    private static final QuoteStrategy QUOTE_OTHER_SEPARATORS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    };

    private Csv() {}

    /** Writes the rows and closes the stream. */
    static void write(List<String> header, Stream<List<String>> rows, OutputStream out) throws IOException {
        try (CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QUOTE_OTHER_SEPARATORS)
                .build(new OutputStreamWriter(out, UTF_8))) {
            csv.writeRecord(header.stream().map(Csv::text).toList());
            rows.forEach(csv::writeRecord);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
    static String text(String value) {
        String start = value.stripLeading();
        return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + value : value;
    }
}
