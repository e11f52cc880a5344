package dev.allot.cli;

import dev.allot.cli.console.Console;
import java.util.function.LongSupplier;

/** A bar on standard error that is drawn only on a terminal, and wiped when the work ends. Thread-safe. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 40;
    private static final long SECOND = 1_000_000_000;

    /** Until then the pace is mostly that of a cold JVM. */
    private static final long FIRST_ESTIMATE = 2 * SECOND;

    private final Console console;
    private final long total;
    private final LongSupplier nanos;
    private final long began;
    private long done;
    private long drawnAt;
    private int widest;
    private boolean closed;

    ProgressBar(Console console, long total, LongSupplier nanos) {
        this.console = console;
        this.total = Math.max(1, total);
        this.nanos = nanos;
        began = nanos.getAsLong();
    }

    /** Counts one unit of work. */
    void step() {
        if (console.errorIsTerminal()) {
            advance();
        }
    }

    private synchronized void advance() {
        long before = done;
        done = Math.min(total, done + 1);
        long elapsed = nanos.getAsLong() - began;
        if (!closed && (before == 0 || 100 * done / total != 100 * before / total || elapsed - drawnAt >= SECOND)) {
            drawnAt = elapsed;
            int filled = (int) (WIDTH * done / total);
            String line = "[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + 100 * done / total + "%"
                    + (elapsed < FIRST_ESTIMATE ? "" : remaining(elapsed));
            print(line + " ".repeat(Math.max(0, widest - line.length())));
            widest = Math.max(widest, line.length());
        }
    }

    private String remaining(long elapsed) {
        long seconds = (long) Math.ceil((double) elapsed / SECOND * (total - done) / done);
        return ", about "
                + (seconds < 100
                        ? seconds + " s"
                        : seconds < 6000 ? Math.round(seconds / 60.0) + " min" : Math.round(seconds / 3600.0) + " h")
                + " left";
    }

    private void print(String line) {
        console.err().print("\r" + line);
        console.err().flush();
    }

    @Override
    public synchronized void close() {
        if (!closed && widest > 0) {
            print(" ".repeat(widest) + "\r");
        }
        closed = true;
    }
}
