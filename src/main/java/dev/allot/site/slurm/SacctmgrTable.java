package dev.allot.site.slurm;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what {@code sacctmgr -P show} prints: a header, then rows of values between bars. */
final class SacctmgrTable {
    private SacctmgrTable() {}

    /** Returns each row by its columns' names in lower case. The header is the first line that has {@code column}. */
    static List<Map<String, Setting>> read(Path file, String column, String entity) {
        List<String> lines = ConfFile.linesOf(file);
        List<Map<String, Setting>> rows = new ArrayList<>();
        List<String> header = List.of();
        for (int number = 1; number <= lines.size(); number++) {
            Location location = new Location(file.toString(), number, 0);
            List<String> values =
                    new ArrayList<>(Stream.of(lines.get(number - 1).split("\\|", -1))
                            .map(String::strip)
                            .toList());
            if (header.isEmpty() && values.size() > 1 && values.stream().anyMatch(column::equalsIgnoreCase)) {
                header = values;
            } else if (!header.isEmpty()
                    && !values.equals(header)
                    && !values.stream().allMatch(String::isEmpty)) {
                rows.add(row(header, values, location));
            }
        }
        if (header.isEmpty() && !lines.stream().allMatch(String::isBlank)) {
            throw new InputException(
                    new Location(file.toString(), 1, 0),
                    "expected a header with the column " + column + " between bars, as 'sacctmgr -P show " + entity
                            + "' prints");
        }
        return rows;
    }

    /** The reason for an event is free text, and so may hold bars. */
    private static Map<String, Setting> row(List<String> header, List<String> values, Location location) {
        int reason = header.indexOf("Reason");
        if (reason >= 0 && values.size() > header.size()) {
            values.subList(reason + 1, reason + 1 + values.size() - header.size())
                    .clear();
        }
        if (values.size() != header.size()) {
            throw new InputException(
                    location, "the header has " + header.size() + " fields but this line has " + values.size());
        }
        return SlurmRecords.byKey(IntStream.range(0, header.size())
                .mapToObj(i -> new Setting(header.get(i), values.get(i), location))
                .toList());
    }
}
