package dev.allot.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Opens input however it was saved, so that every reader sees plain UTF-8. */
public final class Inputs {
    private static final String STANDARD_INPUT = "-";
    private static final int LAST_ASCII = 0x7f;

    private Inputs() {}

    /** Returns the path that a user typed, or throws {@link InputException} if it cannot be one. */
    public static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new InputException(Location.of(text), "not a usable file name: " + e.getReason());
        }
    }

    /** Returns whether a path is {@code -}, which stands for standard input. */
    public static boolean isStandardInput(Path path) {
        return path.toString().equals(STANDARD_INPUT);
    }

    /** Returns what messages call a path. */
    public static String name(Path path) {
        return isStandardInput(path) ? "<stdin>" : path.toString();
    }

    /**
     * Opens a file, or standard input for {@code -}, as {@link #decode} describes. The caller closes the stream, which
     * leaves standard input open.
     */
    public static InputStream open(Path path) {
        if (isStandardInput(path)) {
            return decode(
                    new BufferedInputStream(System.in) {
                        @Override
                        public void close() {}
                    },
                    name(path));
        }
        try {
            // Unlike Files.newInputStream, this answers available() on a named pipe.
            return decode(new FileInputStream(path.toFile()), name(path));
        } catch (FileNotFoundException e) {
            String cause = Files.isDirectory(path)
                    ? "is a directory, not a file"
                    : Files.exists(path) ? "permission denied" : "no such file";
            throw new InputException(Location.of(name(path)), cause);
        }
    }

    /**
     * Returns a buffered UTF-8 stream that supports {@code mark}: gzip is expanded (see {@link BoundedGzipStream} for
     * the limit), a byte-order mark dropped and UTF-16 transcoded. It waits for no more of a live pipe than its first
     * line. The result owns {@code raw}, which is closed if this method fails.
     */
    public static InputStream decode(InputStream raw, String name) {
        try {
            InputStream in = new BufferedInputStream(raw, bufferSize(raw));
            if (isGzip(in)) {
                in = new BufferedInputStream(BoundedGzipStream.expand(in));
            }
            return asUtf8(in);
        } catch (IOException e) {
            InputException fault = failure(name, e);
            try {
                raw.close();
            } catch (IOException alsoFailed) {
                fault.addSuppressed(alsoFailed);
            }
            throw fault;
        }
    }

    /** Looks at no second byte unless the first agrees. */
    private static boolean isGzip(InputStream in) throws IOException {
        in.mark(2);
        boolean gzip = in.read() == 0x1f && in.read() == 0x8b;
        in.reset();
        return gzip;
    }

    private static InputStream asUtf8(InputStream in) throws IOException {
        // The library waits for three bytes, more than a short line on a live pipe has. No mark starts with ASCII.
        if (peek(in) <= LAST_ASCII) {
            return in;
        }
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = Charsets.toCharset(text.getBOMCharsetName(), UTF_8);
        return new BufferedInputStream(charset.equals(UTF_8) ? text : transcoded(text, charset));
    }

    /** Malformed text is an error, never replaced. */
    private static InputStream transcoded(InputStream text, Charset charset) throws IOException {
        InputStream utf8 = ReaderInputStream.builder()
                .setReader(new InputStreamReader(text, charset.newDecoder()))
                .setCharset(UTF_8)
                .get();
        // The library waits until it has all the bytes asked for, which a live pipe may never send.
        return new FilterInputStream(utf8) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return in.read(buffer, offset, Math.min(length, Math.max(1, in.available())));
            }
        };
    }

    /** Each refill costs two system calls, which adds up over a large file; text in memory needs next to no buffer. */
    private static int bufferSize(InputStream raw) {
        return raw instanceof ByteArrayInputStream ? 1 << 10 : 1 << 16;
    }

    private static int peek(InputStream in) throws IOException {
        in.mark(1);
        int next = in.read();
        in.reset();
        return next;
    }

    /** Reads a whole file as text, refusing one that is not UTF-8 or UTF-16 or decodes to more than {@code maxBytes}. */
    public static String readString(Path path, int maxBytes) {
        try (InputStream in = open(path)) {
            return readString(in, name(path), maxBytes);
        } catch (IOException e) {
            throw failure(name(path), e);
        }
    }

    /** Reads the rest of a stream from {@link #decode} as text, likewise, and leaves it open. */
    public static String readString(InputStream decoded, String name, int maxBytes) {
        try {
            byte[] bytes = decoded.readNBytes(maxBytes);
            if (bytes.length == maxBytes && decoded.read() >= 0) {
                throw new InputException(Location.of(name), "larger than the limit of " + maxBytes + " bytes");
            }
            ByteBuffer unread = ByteBuffer.wrap(bytes);
            try {
                return UTF_8.newDecoder().decode(unread).toString();
            } catch (CharacterCodingException e) {
                long lineEnds = IntStream.range(0, unread.position())
                        .filter(at -> bytes[at] == '\n')
                        .count();
                throw notUtf8(new Location(name, 1 + (int) lineEnds, 0));
            }
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    /** Returns the regular files of a folder, by name. */
    public static List<Path> filesIn(Path folder) {
        return entriesOf(folder).stream().filter(Files::isRegularFile).toList();
    }

    /** Returns all that a folder holds, by name. */
    public static List<Path> entriesOf(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw failure(folder.toString(), e);
        } catch (UncheckedIOException e) {
            throw failure(folder.toString(), Objects.requireNonNull(e.getCause()));
        }
    }

    /** Returns the fault for bytes at this place that are no text. */
    public static InputException notUtf8(Location location) {
        return new InputException(location, "not UTF-8 text; save the file as UTF-8");
    }

    /** Returns a failed read or write as one line that names the file. */
    public static InputException failure(String name, IOException cause) {
        InputException fault = new InputException(Location.of(name), describe(cause));
        fault.initCause(cause);
        return fault;
    }

    private static String describe(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof CharacterCodingException) {
            return "not valid UTF-8 or UTF-16 text; save the file as UTF-8";
        }
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, "input or output failed");
    }
}
