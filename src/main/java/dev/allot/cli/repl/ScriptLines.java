package dev.allot.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Commands from a pipe or a file. Unlike a {@code BufferedReader}, it bounds a line and knows if one is complete. */
final class ScriptLines implements LineSource {
    private static final int MAX_LINE = 1 << 24;

    /** A read this large has emptied a full pipe, whose writer needs a moment to go on. */
    private static final int PIPEFUL = 1 << 15;

    private static final long MOMENT_NANOS = 100_000;

    private final InputStream in;
    private final String name;
    private byte[] buffer = new byte[1 << 20];
    private int start;
    private int end;
    private boolean afterReturn;

    ScriptLines(InputStream raw, String name) {
        this.name = name;
        in = Inputs.decode(raw, name);
    }

    @Override
    public @Nullable String next() {
        int lineEnd = lineEnd(start);
        while (lineEnd < 0) {
            int scanned = end - start;
            if (!fill()) {
                return start == end ? null : take(end, end);
            }
            lineEnd = lineEnd(start + scanned);
        }
        boolean isSecondHalf = afterReturn && lineEnd == start && buffer[lineEnd] == '\n';
        afterReturn = buffer[lineEnd] == '\r';
        String line = take(lineEnd, lineEnd + 1);
        return isSecondHalf ? next() : line;
    }

    private String take(int lineEnd, int nextStart) {
        String line = new String(buffer, start, lineEnd - start, UTF_8);
        start = nextStart;
        return line;
    }

    @Override
    public boolean mayWait() {
        return lineEnd(afterReturn && start < end && buffer[start] == '\n' ? start + 1 : start) < 0;
    }

    private int lineEnd(int from) {
        for (int at = from; at < end; at++) {
            if (buffer[at] == '\n' || buffer[at] == '\r') {
                return at;
            }
        }
        return -1;
    }

    private boolean fill() {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == MAX_LINE) {
            throw new InputException(Location.of(name), "a line is longer than " + (MAX_LINE >> 20) + " MiB");
        }
        if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, end * 2);
        }
        try {
            int count = in.read(buffer, end, buffer.length - end);
            end += Math.max(0, count);
            // Files are read again for each batch of commands, so the longer the batches the better.
            for (int more = count; more >= PIPEFUL && end < buffer.length; end += more) {
                LockSupport.parkNanos(MOMENT_NANOS);
                more = in.available() > 0 ? Math.max(0, in.read(buffer, end, buffer.length - end)) : 0;
            }
            return count >= 0;
        } catch (IOException fault) {
            throw Inputs.failure(name, fault);
        }
    }
}
