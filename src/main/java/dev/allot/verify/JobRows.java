package dev.allot.verify;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.util.ArrayList;
import java.util.List;

/** Describes by job and column how two tables from {@code simulate --jobs} differ. */
final class JobRows {
    private static final String HEADER = "job_id,";

    private JobRows() {}

    /** Returns nothing if either has no table, or if they differ elsewhere. */
    static List<String> differences(List<String> gotLines, List<String> expectedLines) {
        List<List<String>> got = table(gotLines);
        List<List<String>> expected = table(expectedLines);
        List<String> differences = new ArrayList<>();
        for (int row = 1; row < Math.min(got.size(), expected.size()); row++) {
            List<String> header = got.get(0);
            List<String> mine = got.get(row);
            List<String> theirs = expected.get(row);
            if (!header.equals(expected.get(0)) || mine.size() != header.size() || theirs.size() != header.size()) {
                break;
            }
            List<String> columns = new ArrayList<>();
            for (int column = 0; column < header.size(); column++) {
                if (!mine.get(column).equals(theirs.get(column))) {
                    columns.add(header.get(column) + " " + Excerpts.contrast(mine.get(column), theirs.get(column)));
                }
            }
            if (!columns.isEmpty()) {
                differences.add("job " + theirs.get(0) + ": " + String.join("; ", columns));
            }
        }
        return differences;
    }

    private static List<List<String>> table(List<String> lines) {
        try {
            return lines.stream()
                    .dropWhile(line -> !line.startsWith(HEADER))
                    .filter(line -> !line.isBlank())
                    .map(line -> CsvReader.builder().ofSingleCsvRecord(line).getFields())
                    .toList();
        } catch (CsvParseException malformed) {
            return List.of();
        }
    }
}
