package dev.allot.sim.trace;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.Optional;

/**
 * How the lines of an accounting log divide into fields.
 *
 * @param isRaw whether they are as {@code sacct -P} wrote them, where a quote means nothing; else they are CSV
 */
record SacctFields(char separator, boolean isRaw) {
    private static final List<Character> SEPARATORS = List.of('|', '\t', ';', ',');

    /** Returns the way a line divides, if it could be a header. */
    static Optional<SacctFields> ofHeader(String line) {
        for (char separator : SEPARATORS) {
            if (line.indexOf(separator) >= 0
                    && (separator == '|' || SacctRow.key(line).contains("jobid"))) {
                return Optional.of(new SacctFields(separator, separator == '|' && line.indexOf('"') < 0));
            }
        }
        return Optional.empty();
    }

    List<String> split(String line) {
        if (isRaw) {
            return List.of(line.split("\\|", -1));
        }
        try {
            return CsvReader.builder()
                    .fieldSeparator(separator)
                    .ofSingleCsvRecord(line)
                    .getFields();
        } catch (CsvParseException e) {
            throw new InputException("not one row of CSV; check its quotes");
        }
    }
}
