package dev.allot.sim.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.JsonFaults;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A program that is spoken to in JSON, a value to a line. Whatever goes wrong with it is an {@link InputException}. */
final class ChildProcess {
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** Holds the keys of two million jobs. */
    private static final int LONGEST_VALUE = 16 << 20;

    /** Gives a program a process group, by which what it starts can be ended even after it has died itself. */
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    private final boolean hasGroup = Files.isExecutable(SETSID);
    private final Thread atExit = new Thread(this::abandon, "policy's end");
    private final Process process;
    private final OutputStream input;
    private final long patience;
    private final Timer watchdog = new Timer("policy watchdog", true);
    private @Nullable JsonParser output;

    /** When its turn began, by {@link System#nanoTime}; null between turns. */
    private volatile @Nullable Long began;

    private volatile boolean isTooSlow;
    private volatile boolean isAbandoned;
    private boolean isKilled;
    private long unparsed;

    /** Starts a command of the shell, which gets so many seconds for each turn. */
    ChildProcess(String command, long patience) {
        this.patience = patience;
        try {
            process = new ProcessBuilder(
                            hasGroup ? List.of(SETSID.toString(), "sh", "-c", command) : List.of("sh", "-c", command))
                    .redirectError(Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new InputException("could not be started: " + e.getMessage());
        }
        input = process.getOutputStream();
        try {
            Runtime.getRuntime().addShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            abandon();
        }
        watchdog.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        watch();
                    }
                },
                200,
                200);
    }

    /** Reading and writing can block for ever, and only the end of the program, and of all that shares its pipes, frees them. */
    private void watch() {
        Long since = began;
        if (!process.isAlive()) {
            kill();
        } else if (since != null && System.nanoTime() - since > TimeUnit.SECONDS.toNanos(patience)) {
            isTooSlow = true;
            kill();
        }
    }

    void beginTurn() {
        began = System.nanoTime();
    }

    void endTurn() {
        began = null;
    }

    void send(Object value) {
        try {
            input.write(JSON.writeValueAsBytes(value));
            input.write('\n');
            input.flush();
        } catch (IOException e) {
            throw gone();
        }
    }

    JsonNode receive() {
        JsonNode value = next();
        if (value == null) {
            throw gone();
        }
        return value;
    }

    /** Returns null at the end of its output. */
    private @Nullable JsonNode next() {
        try {
            output = output == null ? JSON.createParser(boundedOutput()) : output;
            unparsed = 0;
            return output.nextToken() == null ? null : output.readValueAsTree();
        } catch (JacksonException e) {
            if (isTooSlow || isAbandoned) {
                return null;
            }
            throw new InputException("wrote " + JsonFaults.describe(e) + "; only answers may go to standard output");
        }
    }

    private Reader boundedOutput() {
        return new InputStreamReader(process.getInputStream(), UTF_8) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                if (unparsed > LONGEST_VALUE) {
                    throw new InputException("wrote a request of over " + (LONGEST_VALUE >> 20) + " MiB");
                }
                int count = super.read(buffer, offset, length);
                unparsed += count;
                return count;
            }
        };
    }

    private RuntimeException gone() {
        if (isAbandoned) {
            return new CancellationException();
        }
        if (isTooSlow) {
            return new InputException("did not finish a pass in " + patience + " s; does it flush its answers?");
        }
        return new InputException(
                endsWithin(2) ? "ended with status " + process.exitValue() : "closed its input or output");
    }

    private boolean endsWithin(long seconds) {
        try {
            return process.waitFor(seconds, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** The end of its input tells it to finish, for which it has one more turn. One that failed in a turn is just ended. */
    void close() {
        try {
            if (began == null && !isAbandoned) {
                awaitEnd();
            }
        } finally {
            watchdog.cancel();
            kill();
            process.destroy();
            try {
                Runtime.getRuntime().removeShutdownHook(atExit);
            } catch (IllegalStateException exiting) {
                // The hook finds nothing left to do.
            }
        }
    }

    /** A request that is left over shows that it has been answering earlier passes than it was asked about. */
    private void awaitEnd() {
        beginTurn();
        try {
            input.close();
        } catch (IOException alreadyGone) {
            return;
        }
        JsonNode extra = next();
        if (extra != null) {
            throw new InputException("wrote " + InputException.quote(extra.toString())
                    + " after its last pass was done; does it say done twice?");
        }
        endsWithin(patience + 1);
        if (isTooSlow) {
            throw new InputException("did not exit within " + patience + " s of the end of its input");
        }
    }

    private void abandon() {
        isAbandoned = true;
        kill();
    }

    private synchronized void kill() {
        if (isKilled) {
            return;
        }
        isKilled = true;
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        if (hasGroup) {
            try {
                new ProcessBuilder("sh", "-c", "kill -s KILL -- -" + process.pid())
                        .redirectError(Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join();
            } catch (IOException noMoreProcesses) {
                // All that could be found has been ended above.
            }
        }
    }
}
