package dev.allot.site.slurm;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads what {@code sacctmgr -P show} prints, a header and rows of values between bars, or the same saved as CSV. */
final class SacctmgrTable {
    private static final Pattern SEPARATOR = Pattern.compile("[|,;\\t]");

    private final char separator;

    /** Whether it is as {@code sacctmgr} wrote it, where a quote means nothing. */
    private final boolean isRaw;

    private final List<String> header;

    private SacctmgrTable(String line, char separator, Location location) {
        this.separator = separator;
        isRaw = separator == '|' && !line.contains("\"");
        // Earlier versions print titles such as "Node Name".
        header = split(line, location).stream()
                .map(title -> title.replaceAll("[\\s_]", ""))
                .toList();
    }

    /** Returns each row by its columns' names in lower case. The header is the first line that has {@code column}. */
    static List<Map<String, Setting>> read(Path file, String column, String command) {
        return read(file, ConfFile.linesOf(file), column, command);
    }

    static List<Map<String, Setting>> read(Path file, List<String> lines, String column, String command) {
        Pattern titled = Pattern.compile("(?i)(^|[|,;\\t])\"?" + column + "\"?([|,;\\t]|$)");
        for (int at = 0; at < lines.size(); at++) {
            Matcher separator = SEPARATOR.matcher(lines.get(at));
            if (titled.matcher(lines.get(at).replaceAll("[ _]", "")).find() && separator.find()) {
                Location location = new Location(file.toString(), at + 1, 0);
                return new SacctmgrTable(lines.get(at), separator.group().charAt(0), location).rows(lines, at, file);
            }
        }
        if (!lines.stream().allMatch(String::isBlank)) {
            throw new InputException(
                    new Location(file.toString(), 1, 0),
                    "expected a header with the column " + column + " between bars, as '" + command + "' prints");
        }
        return List.of();
    }

    private List<Map<String, Setting>> rows(List<String> lines, int headerAt, Path file) {
        List<String> titles = split(lines.get(headerAt), Location.NONE);
        List<Map<String, Setting>> rows = new ArrayList<>();
        for (int next = headerAt + 1; next < lines.size(); ) {
            Location location = new Location(file.toString(), next + 1, 0);
            String line = lines.get(next++);
            while (next < lines.size() && endsInReason(line, location)) {
                line += " " + lines.get(next++);
            }
            List<String> values = split(line, location);
            if (!values.equals(titles) && !values.stream().allMatch(String::isEmpty)) {
                rows.add(row(values, location));
            }
        }
        return rows;
    }

    /** A reason is free text, and so may hold line breaks. Were it the last field, the row would be whole already. */
    private boolean endsInReason(String line, Location location) {
        if (!isRaw) {
            return header.contains("Reason")
                    && line.chars().filter(each -> each == '"').count() % 2 == 1;
        }
        int fields = split(line, location).size();
        return fields < header.size() && fields > 1 && header.get(fields - 1).equals("Reason");
    }

    private List<String> split(String line, Location location) {
        try {
            List<String> values =
                    isRaw || line.isBlank() ? List.of(line.split("\\|", -1)) : SlurmValues.csvFields(line, separator);
            return new ArrayList<>(values.stream().map(String::strip).toList());
        } catch (InputException e) {
            throw e.at(location);
        }
    }

    private Map<String, Setting> row(List<String> values, Location location) {
        int reason = header.indexOf("Reason");
        if (reason >= 0 && values.size() > header.size()) {
            values.subList(reason + 1, reason + 1 + values.size() - header.size())
                    .clear();
        }
        if (values.size() != header.size()) {
            throw new InputException(
                    location, "the header has " + header.size() + " fields but this line has " + values.size());
        }
        List<Setting> row = IntStream.range(0, header.size())
                .mapToObj(i -> new Setting(header.get(i), values.get(i), location))
                .toList();
        if (row.stream()
                .anyMatch(cell -> cell.key().equals("name") && cell.value().isEmpty())) {
            throw new InputException(location, "the Name is empty");
        }
        return SlurmRecords.byKey(row);
    }
}
