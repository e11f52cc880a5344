package dev.allot.sim.trace;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/** Reads a trace in any format, which it tells from the first line and never from the file's name. */
public final class TraceFiles {
    private TraceFiles() {}

    /**
     * Reads a file, or standard input for {@code -}.
     *
     * @param processor what a processor is, in the formats that count them
     * @throws InputException if a line cannot be read, or no job is left
     */
    public static Trace read(Path path, Processor processor) {
        try (InputStream in = Inputs.open(path)) {
            return read(in, path, processor, Runtime.getRuntime().maxMemory());
        } catch (IOException e) {
            throw Inputs.failure(Inputs.name(path), e);
        }
    }

    static Trace read(InputStream in, Path path, Processor processor, long heap) throws IOException {
        String name = Inputs.name(path);
        Lines lines = new Lines(in, name);
        String line = lines.next();
        if (line == null) {
            throw new InputException(Location.of(name), "the trace is empty");
        }
        TraceFormat format = formatOf(line.strip(), lines, new TraceBuilder(name, heap), path, processor);
        for (; line != null; line = lines.next()) {
            try {
                format.accept(line);
            } catch (InputException e) {
                throw e.at(lines.location());
            }
        }
        Trace trace = format.finish();
        if (trace.jobs().isEmpty()) {
            StringBuilder reason = new StringBuilder("the trace has no job to run");
            trace.skipped().forEach((why, count) -> reason.append("; skipped " + count + ": " + why));
            throw new InputException(Location.of(name), reason.toString());
        }
        return trace;
    }

    private static TraceFormat formatOf(String first, Lines lines, TraceBuilder trace, Path path, Processor processor) {
        if (first.startsWith("{")) {
            return new JsonLinesFormat(trace, lines, path);
        }
        if (first.startsWith(";")) {
            return new SwfFormat(trace, processor);
        }
        Optional<SacctFields> fields = SacctFields.ofHeader(first);
        if (fields.isPresent()) {
            return new SacctFormat(trace, processor, fields.get());
        }
        if (!first.isEmpty() && Character.isDigit(first.charAt(0))) {
            return new SwfFormat(trace, processor);
        }
        throw lines.error("not a trace; expected Standard Workload Format, the output of 'sacct -P' with its header,"
                + " or one JSON object a line");
    }
}
