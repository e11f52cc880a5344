package dev.allot.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.flux.wire.Broker;
import dev.allot.graph.index.VertexNames;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.queue.VertexStatus;
import dev.allot.sim.trace.JsonLinesFormat;
import dev.allot.sim.trace.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/**
 * Writes what happens as a JSON Lines trace: a line for each job as it leaves, and for nodes going down and up. Each
 * line is written at once and whole, so a kill loses no more than the jobs that have not left.
 */
final class TraceRecorder implements AutoCloseable {
    private final String name;
    private final FileChannel file;
    private final long origin;
    private final boolean goesOn;
    private final Consumer<String> warnings;

    /** The ids that may come again: a job that Flux holds back is first cancelled here, and later asked for anew. */
    private final Set<String> cancelled = new HashSet<>();

    private @Nullable IdSet down;
    private boolean hasFailed;

    /** Goes on with a record that the file holds, or begins one at a time in seconds since 1970. */
    TraceRecorder(Path path, long now, Consumer<String> warnings) {
        name = path.toString();
        this.warnings = warnings;
        try {
            goesOn = Files.isRegularFile(path) && Files.size(path) > 0;
            origin = goesOn ? resume(path) : now;
            file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            if (!goesOn) {
                append(bytesOf(line().put(JsonLinesFormat.RECORD, JsonLinesFormat.RECORD_VERSION)
                        .put("origin", origin)));
            }
        } catch (IOException e) {
            throw Inputs.failure(name, e);
        }
    }

    /** Returns the origin of an earlier record, and drops a last line that was cut short. */
    private long resume(Path path) throws IOException {
        long earlier;
        try (InputStream in = Files.newInputStream(path)) {
            Lines lines = new Lines(in, name);
            String opening = lines.next();
            if (opening == null
                    || !opening.matches("\\{\\s*\"" + JsonLinesFormat.RECORD + "\".*")
                    || lines.isUnfinished()) {
                throw new InputException(Location.of(name), "the file exists, and is no record to go on with");
            }
            earlier = JsonLinesFormat.originOf(Document.parseJson(opening, name, 1));
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (lines.isUnfinished()) {
                    dropLastLine(path);
                    break;
                }
                Document entry = Document.parseJson(line, name, lines.location().line());
                if (entry.get("cancel") != null) {
                    cancelled.add(entry.require("id").asText());
                }
            }
        }
        return earlier;
    }

    private static void dropLastLine(Path path) throws IOException {
        try (RandomAccessFile record = new RandomAccessFile(path.toFile(), "rw")) {
            long end = record.length();
            do {
                record.seek(--end);
            } while (end > 0 && record.read() != '\n');
            record.setLength(end + 1);
        }
    }

    /** Notes a job that was freed, cancelled or refused. One from before the record counts from its beginning. */
    void left(LiveJob job, double now) {
        Ask ask = job.ask;
        if (ask == null) {
            return;
        }
        String id = Long.toString(job.id);
        for (int turn = 2; cancelled.contains(id); turn++) {
            id = job.id + "." + turn;
        }
        long submit = time(job.submitted);
        ObjectNode line = line().put("id", id).put("user", job.user).put("submit", submit);
        if (job.isRunning()) {
            double start = Math.max((double) origin, job.start);
            line.put("start", Math.max(submit, time(start)))
                    .put("run", Math.max(1, Math.round(now - start)))
                    .put("estimate", QueueClock.planned(Math.rint(job.expiration - start)));
        } else {
            // A second's wait lets every queue policy see the job, and so reject one that Flux was told could never
            // run.
            line.put("cancel", Math.max(submit + 1, time(now))).put("estimate", QueueClock.planned(ask.duration()));
            cancelled.add(id);
        }
        line.put("priority", job.priority);
        if (!ask.name().isEmpty()) {
            line.put("name", ask.name());
        }
        if (!ask.queue().isEmpty()) {
            line.put("queue", ask.queue());
        }
        write(line.putRawValue("jobspec", new RawValue(ask.request())));
    }

    /** Notes which of some ranks have gone down or come up. One that has left the instance is down. */
    void followStatus(IdSet ranks, Instance instance, double now) {
        IdSet before = down;
        IdSet after = RankSets.where(ranks, rank -> !instance.isUp(rank));
        status("down", RankSets.where(after, rank -> before == null || !before.contains(rank)), now);
        status(
                "up",
                RankSets.where(ranks, rank -> instance.isUp(rank) && (before == null ? goesOn : before.contains(rank))),
                now);
        down = after;
    }

    /** Notes a vertex that is no node. */
    void marked(VertexStatus change, double now) {
        write(line().put("at", time(now)).put(change.up() ? "up" : "down", change.path()));
    }

    private void status(String change, IdSet ranks, double now) {
        if (!ranks.isEmpty()) {
            write(line().put("at", time(now)).put(change, VertexNames.ofRanks(ranks)));
        }
    }

    private long time(double wall) {
        return Math.max(0, (long) wall - origin);
    }

    private static ObjectNode line() {
        return Broker.JSON.createObjectNode();
    }

    /** A full disk ends the record, and not the scheduling. */
    private void write(ObjectNode line) {
        ByteBuffer bytes = bytesOf(line);
        try {
            if (bytes.remaining() > Lines.MAX_BYTES) {
                warnings.accept(name + ": job " + line.path("id").asString("")
                        + " is left out, since its line would be too long");
            } else if (!hasFailed) {
                append(bytes);
            }
        } catch (IOException e) {
            hasFailed = true;
            warnings.accept(Inputs.failure(name, e).getMessage() + "; the record ends here");
        }
    }

    private static ByteBuffer bytesOf(ObjectNode line) {
        return UTF_8.encode(Broker.JSON.writeValueAsString(line) + "\n");
    }

    private void append(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
