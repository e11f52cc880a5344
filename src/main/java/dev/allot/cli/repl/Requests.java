package dev.allot.cli.repl;

import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the requests typed after a command: files or shapes, each followed by its own options.
 *
 * <p>A script names the same few files thousands of times, so what was parsed is kept. The invariant: a file has been
 * read since the command that names it arrived, so it has every change that the sender made before sending. It is
 * compared by content, which no trick with timestamps can fool, once for each batch of input.
 */
final class Requests {
    private static final int KEPT = 4096;
    private static final int MAX_KEPT_BYTES = 1 << 16;
    static final List<String> OPTIONS = List.of("--requires", "--duration");
    private static final List<String> EXTENSIONS = List.of(".yaml", ".yml", ".json", ".gz");
    private static final List<String> QUERY_WORDS = List.of("and", "or", "not");
    private static final byte[] NO_FILE = {};

    private final Console console;
    private final Scheduler scheduler;
    private final Map<String, Known> known = new HashMap<>();
    private final byte[] buffer = new byte[MAX_KEPT_BYTES];
    private long batch;

    record Request(RequestText text, Jobspec jobspec) {}

    private static final class Known {
        private final byte[] content;
        private final Request request;
        private long readInBatch;

        Known(byte[] content, Request request, long readInBatch) {
            this.readInBatch = readInBatch;
            this.content = content;
            this.request = request;
        }
    }

    Requests(Console console, Scheduler scheduler) {
        this.console = console;
        this.scheduler = scheduler;
    }

    void distrustFiles() {
        batch++;
    }

    List<Request> read(List<String> words) {
        List<Request> requests = new ArrayList<>(1);
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            if (!requests.isEmpty() && QUERY_WORDS.contains(word)) {
                throw new InputException(
                        "'" + word + "' stands outside --requires; put a query of several words in quotes");
            }
            if (!word.startsWith("--")) {
                requests.add(request(word));
                continue;
            }
            int equals = word.indexOf('=');
            String option = equals < 0 ? word : word.substring(0, equals);
            if (!OPTIONS.contains(option)) {
                throw new InputException(Suggestions.unknown("option", option, OPTIONS));
            }
            if (requests.isEmpty() || (equals < 0 && i + 1 == words.size())) {
                throw new InputException(option + (requests.isEmpty() ? " must follow a request" : " needs a value"));
            }
            String value = equals < 0 ? words.get(++i) : word.substring(equals + 1);
            Request last = requests.remove(requests.size() - 1);
            requests.add(
                    option.equals("--requires")
                            ? new Request(
                                    last.text().requiring(value), last.jobspec().requiring(Constraint.parse(value)))
                            : new Request(last.text(), last.jobspec().withDuration(Durations.parse(value))));
        }
        return requests;
    }

    private Request request(String word) {
        if (word.equals("-")) {
            throw new InputException("standard input holds the commands, so a jobspec cannot come from there");
        }
        Known before = known.get(word);
        if (before != null && before.readInBatch == batch) {
            return before.request;
        }
        int length = readSmallFile(word);
        if (length == buffer.length) {
            return ofFile(word, console.resolve(word));
        }
        if (before != null
                && (length < 0
                        ? before.content == NO_FILE
                        : Arrays.equals(buffer, 0, length, before.content, 0, before.content.length))) {
            before.readInBatch = batch;
            return before.request;
        }
        byte[] content = length < 0 ? NO_FILE : Arrays.copyOf(buffer, length);
        Request request = length < 0 ? shapeOrMissingFile(word) : parse(word, content);
        if (known.size() == KEPT) {
            known.clear();
        }
        known.put(word, new Known(content, request, batch));
        return request;
    }

    /** Fills the buffer and returns the length, or -1 if the word names no file that can be read. */
    private int readSmallFile(String word) {
        try (InputStream in = new FileInputStream(
                console.folder() == null ? word : console.resolve(word).toString())) {
            return in.readNBytes(buffer, 0, buffer.length);
        } catch (FileNotFoundException noFile) {
            return -1;
        } catch (IOException fault) {
            throw Inputs.failure(word, fault);
        }
    }

    private static Request parse(String name, byte[] content) {
        InputStream decoded = Inputs.decode(new ByteArrayInputStream(content), name);
        return ofText(name, Inputs.readString(decoded, name, Document.MAX_BYTES));
    }

    private static Request ofFile(String name, Path path) {
        return ofText(name, Inputs.readString(path, Document.MAX_BYTES));
    }

    private static Request ofText(String name, String text) {
        return new Request(new RequestText(name, text, List.of()), Jobspec.parse(text, name));
    }

    private Request shapeOrMissingFile(String word) {
        Path path = asPath(word);
        if (path != null) {
            return ofFile(word, path);
        }
        Jobspec jobspec = Jobspec.ofShape(word);
        boolean isShape = word.indexOf('=') >= 0 || word.indexOf('{') >= 0 || word.indexOf('[') >= 0;
        for (String part : word.split("/", -1)) {
            isShape |= part.equals("slot") || isType(part);
        }
        if (!isShape) {
            throw new InputException(Location.of(word), "no such file, and as a shape it names no type of the graph");
        }
        return new Request(new RequestText(word, "", List.of()), jobspec);
    }

    /** Returns the path if the word can only have been meant as one, so that the fault is the file's. */
    private @Nullable Path asPath(String word) {
        // A folder named like a type, such as "node", must not hide the shape.
        boolean isPath = Files.exists(console.resolve(word)) && !isType(word);
        isPath |= word.startsWith("/") || word.startsWith(".") || word.startsWith("~");
        for (String extension : EXTENSIONS) {
            isPath |= word.endsWith(extension);
        }
        return isPath ? console.resolve(word) : null;
    }

    private boolean isType(String word) {
        return scheduler.graph().typeNamed(word) >= 0;
    }
}
