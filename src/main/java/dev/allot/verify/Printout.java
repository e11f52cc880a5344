package dev.allot.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.notation.InputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * All that one run prints, in order and by command. The prompt finishes its answers before it waits for input, so if it
 * is handed one line at a time, what it prints between two reads belongs to one command. Not thread-safe.
 */
final class Printout {
    /** How the prompt begins the fault of a command. */
    static final Pattern SCRIPT_LINE = Pattern.compile("^<stdin>:([0-9]+): ", Pattern.MULTILINE);

    /** Where a run prints. */
    enum Channel {
        ANSWERS,
        REMARKS,
        ERRORS
    }

    private record Piece(int step, Channel channel, ByteArrayOutputStream bytes) {}

    private final List<Piece> pieces = new ArrayList<>();
    private final Pattern folders;
    private final int maxBytes;
    private long size;
    private int commandsRead;

    /** Takes the absolute path of the case, which is kept out of what is stored, as is that of its suite. */
    Printout(Path folder, int maxBytes) {
        this.maxBytes = maxBytes;
        Path parent = folder.normalize().getParent();
        Path suite = parent != null && parent.endsWith("cases") ? parent.getParent() : folder;
        folders = Pattern.compile(
                "(?<![\\w/.-])(" + Pattern.quote(folder + "/") + "|" + Pattern.quote(suite + "/") + ")");
    }

    InputStream oneAtATime(List<String> commands) {
        return new InputStream() {
            private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

            @Override
            public int read() {
                return current().read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return current().read(bytes, offset, length);
            }

            private ByteArrayInputStream current() {
                stopIfInterrupted();
                if (line.available() == 0 && commandsRead < commands.size()) {
                    line = new ByteArrayInputStream((commands.get(commandsRead++) + "\n").getBytes(UTF_8));
                }
                return line;
            }
        };
    }

    OutputStream to(Channel channel) {
        return new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                stopIfInterrupted();
                size += length;
                if (size > maxBytes) {
                    throw new InputException("it prints more than the limit of " + (maxBytes >> 20) + " MiB");
                }
                Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
                if (last == null || last.step != commandsRead || last.channel != channel) {
                    last = new Piece(commandsRead, channel, new ByteArrayOutputStream());
                    pieces.add(last);
                }
                last.bytes.write(bytes, offset, length);
            }
        };
    }

    /** Only matching looks for an interruption, and a run that is past its time must stop whatever it does. */
    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    int commandsRead() {
        return commandsRead;
    }

    String answers() {
        return text(Channel.ANSWERS);
    }

    String errors() {
        return folders.matcher(text(Channel.ERRORS)).replaceAll("");
    }

    private String text(Channel channel) {
        return pieces.stream()
                .filter(piece -> piece.channel == channel)
                .map(piece -> piece.bytes.toString(UTF_8))
                .collect(Collectors.joining());
    }

    /** Returns the script with what each command printed, less all that may differ in another run or folder. */
    Transcript transcript(Transcript script, int status) {
        List<List<String>> printed = new ArrayList<>();
        script.steps().forEach(step -> printed.add(new ArrayList<>()));
        for (Piece piece : pieces) {
            boolean isError = piece.channel == Channel.ERRORS;
            String text = folders.matcher(piece.bytes.toString(UTF_8)).replaceAll("");
            (isError ? SCRIPT_LINE.matcher(text).replaceAll(Transcript.FAILED_COMMAND) : Measurements.masked(text))
                    .lines()
                    .map(line -> Transcript.marked(isError ? Transcript.ERROR : Transcript.OUTPUT, line))
                    .forEach(printed.get(piece.step)::add);
        }
        return script.answeredBy(printed, status);
    }
}
