package dev.allot.sim.trace.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.trace.JsonLinesFormat;
import dev.allot.sim.trace.Lines;
import dev.allot.sim.trace.SwfFormat;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.TraceFormat;
import dev.allot.sim.trace.sacct.SacctFormat;
import dev.allot.sim.trace.sacct.SacctJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a trace in any format, which it tells from the first lines and never from the file's name. */
public final class TraceFiles {
    private static final int HEAD_BYTES = 256;
    private static final int MOST_TITLE_LINES = 10;
    private static final Pattern SACCT_JSON =
            Pattern.compile("\\s*\\{\\s*\"(meta|jobs|errors|warnings|last_backfill|last_update)\"");
    private static final Pattern OTHER_JSON = Pattern.compile("\\s*(\\[\\s*[{\\]]|\\{\\h*\\R)");

    private TraceFiles() {}

    /**
     * Reads a file, or standard input for {@code -}.
     *
     * @throws InputException if a line cannot be read, or no job is left
     */
    public static Trace read(Path path, TraceContext context) {
        try (InputStream in = Inputs.open(path)) {
            return read(in, path, context, Runtime.getRuntime().maxMemory());
        } catch (IOException e) {
            throw Inputs.failure(Inputs.name(path), e);
        }
    }

    /** Reads a stream from {@link Inputs} into most of a heap of so many bytes. */
    public static Trace read(InputStream in, Path path, TraceContext context, long heap) throws IOException {
        String name = Inputs.name(path);
        TraceBuilder builder = new TraceBuilder(name, context, heap);
        in.mark(HEAD_BYTES);
        String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
        in.reset();
        Trace trace;
        if (SACCT_JSON.matcher(head).lookingAt()) {
            trace = SacctJson.read(in, name, builder).orElseThrow(() -> noTrace(new Location(name, 1, 0)));
        } else if (OTHER_JSON.matcher(head).lookingAt()) {
            throw noTrace(new Location(name, 1, 0));
        } else {
            trace = readLines(new Lines(in, name), builder, path);
        }
        if (trace.jobs().isEmpty() && !context.outset().isSnapshot()) {
            StringBuilder reason = new StringBuilder("the trace has no job to run");
            trace.remarks().skipped().forEach((why, count) -> reason.append("; skipped " + count + ": " + why));
            throw new InputException(Location.of(name), reason.toString());
        }
        return trace;
    }

    private static Trace readLines(Lines lines, TraceBuilder trace, Path path) throws IOException {
        TraceFormat format = null;
        Location first = null;
        int titles = 0;
        for (String line = lines.next(); line != null && titles <= MOST_TITLE_LINES; line = lines.next()) {
            try {
                if (format == null && line.charAt(0) != '#') {
                    first = requireNonNullElse(first, lines.location());
                    format = formatOf(line.strip(), titles > 0, lines, trace, path);
                    titles += format == null ? 1 : 0;
                }
                if (format != null && !format.isComment(line)) {
                    format.accept(line);
                }
            } catch (InputException e) {
                throw e.at(lines.location());
            }
        }
        if (format == null) {
            throw first == null
                    ? new InputException(Location.of(Inputs.name(path)), "the trace is empty")
                    : noTrace(first);
        }
        return format.finish();
    }

    /** Only a header tells a title from a first record that is damaged. */
    private static @Nullable TraceFormat formatOf(
            String line, boolean afterTitle, Lines lines, TraceBuilder trace, Path path) {
        if (line.startsWith("{")) {
            return afterTitle ? null : new JsonLinesFormat(trace, lines, path);
        }
        TraceFormat sacct = SacctFormat.ofHeader(line, lines, trace);
        boolean isSwf =
                line.startsWith(";") || (!line.isEmpty() && Character.isDigit(line.charAt(0)) && line.indexOf('|') < 0);
        return sacct == null && isSwf && !afterTitle ? new SwfFormat(trace) : sacct;
    }

    private static InputException noTrace(Location location) {
        return new InputException(
                location,
                "not a trace; expected Standard Workload Format, the output of 'sacct' with its header or with --json,"
                        + " that of 'squeue --json', or one JSON object a line");
    }
}
