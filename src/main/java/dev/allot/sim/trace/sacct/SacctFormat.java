package dev.allot.sim.trace.sacct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.trace.Lines;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceFormat;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text that {@code sacct} prints, with any columns in any order: delimited, saved again as CSV, or as a table. */
public final class SacctFormat implements TraceFormat {
    private static final Pattern RULE = Pattern.compile("[- ]+");
    private static final Pattern BETWEEN_TITLES = Pattern.compile("[\"\\s]*+[\\w-]++\"?+([^\\w\"]++)");
    private static final Pattern DASHES = Pattern.compile("-++");

    private final Lines lines;
    private final SacctLog log;
    private final String separator;

    /** Whether it is as {@code sacct -P} wrote it, where a quote means nothing. */
    private final boolean isRaw;

    private final List<String> titles;
    private SacctHeader header;
    private boolean headerSeen;
    private final List<MatchResult> ruler = new ArrayList<>();

    // The record that is being read, which may go on in the next line.
    private String record = "";
    private List<String> fields = List.of();
    private Location began = Location.NONE;

    private SacctFormat(String line, String separator, Lines lines, TraceBuilder trace) {
        this.lines = lines;
        this.separator = separator;
        isRaw = separator.length() > 1
                || (line.indexOf('"') < 0 && !List.of(",", ";", "\t").contains(separator));
        titles = isTable()
                ? List.of(line.split(" +", -1))
                : split(line).stream().map(String::strip).toList();
        header = new SacctHeader(titles, null);
        log = new SacctLog(trace);
    }

    /** Returns the reader if a line, without blanks around it, is a header. */
    public static @Nullable TraceFormat ofHeader(String line, Lines lines, TraceBuilder trace) {
        Matcher between = BETWEEN_TITLES.matcher(line);
        long known = Stream.of(line.split("\\W+", -1))
                .filter(word -> SacctColumn.titled(word) != null)
                .count();
        if (!between.lookingAt() || known < 2) {
            return null;
        }
        String gap = between.group(1);
        SacctFormat format =
                new SacctFormat(line, gap.indexOf('\t') >= 0 ? "\t" : gap.isBlank() ? " " : gap.strip(), lines, trace);
        boolean hasId = format.header.has(SacctColumn.JOB_ID) || format.header.has(SacctColumn.JOB_ID_RAW);
        return hasId || gap.contains("|") ? format : null;
    }

    private boolean isTable() {
        return separator.equals(" ");
    }

    /** A name may start with {@code #}, and so may a line of a command. */
    @Override
    public boolean isComment(String line) {
        return line.charAt(0) == '#'
                && !(header.isFreeText(0) && opensRecord(isTable() ? cut(line) : splitRaw(line)))
                && !isUnfinished();
    }

    @Override
    public void accept(String line) {
        if (!headerSeen) {
            headerSeen = true;
            log.check(header);
        } else if (isTable()) {
            acceptInTable(line);
        } else {
            acceptDelimited(line);
        }
    }

    private void acceptInTable(String line) {
        if (RULE.matcher(line).matches()) {
            ruler.clear();
            ruler.addAll(DASHES.matcher(line).results().toList());
            header = header.widths != null
                    ? header
                    : new SacctHeader(
                            titles,
                            ruler.stream()
                                    .mapToInt(run -> run.end() - run.start())
                                    .toArray());
        }
        if (ruler.size() != titles.size()) {
            throw new InputException("expected a line of dashes under each title; export with: " + SacctColumn.EXPORT);
        }
        List<String> values = cut(line);
        if (!RULE.matcher(line).matches() && !isHeaderOrEmpty(values)) {
            log.add(new SacctRow(header, values));
        }
    }

    /** {@code sacct} pads by bytes. */
    private List<String> cut(String line) {
        byte[] bytes = line.replace('\uFFFD', '?').getBytes(UTF_8);
        return ruler.stream()
                .map(run -> run.start() >= bytes.length
                        ? ""
                        : new String(bytes, run.start(), Math.min(run.end(), bytes.length) - run.start(), UTF_8))
                .toList();
    }

    private void acceptDelimited(String line) {
        List<String> own = isRaw ? splitRaw(line) : List.of();
        if (continues(own)) {
            record += "\n" + line;
            if (record.length() > Lines.MAX_BYTES) {
                throw new InputException(
                        began, "this record does not end within the limit of " + Lines.MAX_BYTES + " bytes");
            }
            fields = isRaw ? splitRaw(record) : List.of();
            return;
        }
        flush();
        record = line;
        fields = own;
        began = lines.location();
    }

    /** {@code sacct} prints a line break in free text as it is; CSV has it in quotes. */
    private boolean continues(List<String> next) {
        if (!isRaw || record.isEmpty()) {
            return isUnfinished();
        }
        int broken = Math.min(fields.size(), header.size()) - 1;
        // With -p a separator ends the line, and makes an untitled last column.
        boolean inText = header.isFreeText(broken)
                || (fields.size() > header.size() && broken > 0 && header.isFreeText(broken - 1));
        if (fields.size() < header.size()) {
            return inText && !(next.size() >= header.size() && opensRecord(next));
        }
        return inText
                && !isHeaderOrEmpty(next)
                && !opensRecord(next)
                && !isHeaderOrEmpty(fields)
                && !looksDamaged(next);
    }

    private boolean isUnfinished() {
        return isRaw
                ? !record.isEmpty() && fields.size() < header.size()
                : record.chars().filter(c -> c == '"').count() % 2 == 1 && quotedField();
    }

    private boolean quotedField() {
        return record.startsWith("\"") || record.contains(separator + "\"");
    }

    private boolean opensRecord(List<String> next) {
        int id = header.indexOf(header.has(SacctColumn.JOB_ID) ? SacctColumn.JOB_ID : SacctColumn.JOB_ID_RAW);
        boolean followsText = IntStream.range(0, id).anyMatch(header::isFreeText);
        return next.size() > Math.max(1, id)
                && (followsText
                        ? next.size() >= header.size() || header.fits(id, next.get(id))
                        : header.fits(id, next.get(id)));
    }

    /** A line with about as many fields as a record is one, however wrong its id. */
    private boolean looksDamaged(List<String> next) {
        return 2 * next.size() > header.size();
    }

    private void flush() {
        if (record.isEmpty()) {
            return;
        }
        try {
            List<String> values = isRaw ? fields : split(record);
            if (!isHeaderOrEmpty(values)) {
                if (values.size() < header.size() || (values.size() > header.size() && !isRaw)) {
                    throw Alignment.miscounted(header, values);
                }
                log.add(new SacctRow(
                        header, values.size() == header.size() ? values : Alignment.of(header, values, separator)));
            }
        } catch (InputException e) {
            throw e.at(began);
        }
    }

    /** The header comes again where exports were joined, and spreadsheets leave rows of empty cells. */
    private boolean isHeaderOrEmpty(List<String> values) {
        String first = values.get(0).strip();
        return first.isEmpty()
                ? values.stream().allMatch(String::isBlank)
                : first.equals(titles.get(0))
                        && values.stream().map(String::strip).toList().equals(titles);
    }

    private List<String> split(String line) {
        return isRaw ? splitRaw(line) : SlurmValues.csvFields(line, separator.charAt(0));
    }

    private List<String> splitRaw(String line) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int at = line.indexOf(separator); at >= 0; at = line.indexOf(separator, from)) {
            parts.add(line.substring(from, at));
            from = at + separator.length();
        }
        parts.add(line.substring(from));
        return parts;
    }

    @Override
    public Trace finish() {
        flush();
        try {
            return log.finish(header);
        } catch (InputException e) {
            throw e.at(Location.of(lines.location().source()));
        }
    }
}
