package dev.allot.sim.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The lines of a trace, without blank ones. Unlike a BufferedReader it bounds their length. */
public final class Lines {
    public static final int MAX_BYTES = 1 << 20;

    private final InputStream in;
    private final String name;
    private final byte[] buffer = new byte[MAX_BYTES + 1];

    private int start;
    private int limit;
    private int number;
    private boolean afterCarriageReturn;
    private boolean isUtf8;
    private boolean isUnfinished;

    public Lines(InputStream in, String name) {
        this.in = in;
        this.name = name;
    }

    /** Returns the next line, or null at the end. */
    public @Nullable String next() throws IOException {
        for (int end = findEnd(); start < limit; end = findEnd()) {
            int from = start;
            boolean restOfCrlf = afterCarriageReturn && buffer[from] == '\n';
            afterCarriageReturn = end < limit && buffer[end] == '\r';
            isUnfinished = end == limit;
            start = Math.min(end + 1, limit);
            if (restOfCrlf) {
                continue;
            }
            if (++number == Integer.MAX_VALUE) {
                throw error("too many lines");
            }
            String line = end == from ? "" : decode(from, end);
            if (!line.isBlank()) {
                return line;
            }
        }
        return null;
    }

    /** Returns whether the input ended within the line last returned. */
    public boolean isUnfinished() {
        return isUnfinished;
    }

    /** Returns the place of the line last returned. */
    public Location location() {
        return new Location(name, number, 0);
    }

    /** Returns false if bytes of the line last returned were replaced. Names and comments in old logs are often Latin-1. */
    boolean isUtf8() {
        return isUtf8;
    }

    private InputException error(String reason) {
        return new InputException(location(), reason);
    }

    /** Reads on until the line at {@link #start} is whole, and returns where it ends. */
    private int findEnd() throws IOException {
        int at = start;
        while (true) {
            for (; at < limit; at++) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    return at;
                }
            }
            if (limit == buffer.length) {
                if (start == 0) {
                    number++;
                    throw error("line is longer than the limit of " + MAX_BYTES + " bytes");
                }
                System.arraycopy(buffer, start, buffer, 0, limit - start);
                limit -= start;
                start = 0;
                at = limit;
            }
            int read = in.read(buffer, limit, buffer.length - limit);
            if (read < 0) {
                return limit;
            }
            limit += read;
        }
    }

    private String decode(int from, int end) {
        String line = new String(buffer, from, end - from, UTF_8);
        isUtf8 = line.indexOf('\uFFFD') < 0
                || ByteBuffer.wrap(buffer, from, end - from).equals(UTF_8.encode(line));
        // Joining files leaves their byte-order marks at the start of lines.
        return line.charAt(0) == '\uFEFF' ? line.substring(1) : line;
    }
}
