package dev.allot.sim.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.JsonFaults;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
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

    private final Process process;
    private final OutputStream input;
    private final long patience;
    private final Timer watchdog = new Timer("policy watchdog", true);
    private @Nullable JsonParser output;

    /** When its turn began, by {@link System#nanoTime}; null between turns. */
    private volatile @Nullable Long began;

    private volatile boolean isTooSlow;

    /** Starts a command of the shell, which gets so many seconds for each turn. */
    ChildProcess(String command, long patience) {
        this.patience = patience;
        try {
            process = new ProcessBuilder("sh", "-c", command)
                    .redirectError(Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new InputException("could not be started: " + e.getMessage());
        }
        input = process.getOutputStream();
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

    /** Reading and writing can block for ever, and only the program's end frees them. */
    private void watch() {
        Long since = began;
        if (since != null && System.nanoTime() - since > TimeUnit.SECONDS.toNanos(patience)) {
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
        try {
            output =
                    output == null ? JSON.createParser(new InputStreamReader(process.getInputStream(), UTF_8)) : output;
            if (output.nextToken() == null) {
                throw gone();
            }
            return output.readValueAsTree();
        } catch (JacksonException e) {
            throw isTooSlow
                    ? gone()
                    : new InputException(
                            "wrote " + JsonFaults.describe(e) + "; only answers may go to standard output");
        }
    }

    private InputException gone() {
        if (isTooSlow) {
            return new InputException("did not finish a pass in " + patience + " s; does it flush its answers?");
        }
        return new InputException(
                hasEnded() ? "ended with status " + process.exitValue() : "closed its input or output");
    }

    private boolean hasEnded() {
        try {
            return process.waitFor(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** The end of its input tells it to finish. */
    void close() {
        watchdog.cancel();
        try {
            input.close();
        } catch (IOException alreadyGone) {
            kill();
        }
        if (began != null || !hasEnded()) {
            kill();
        }
    }

    private void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
