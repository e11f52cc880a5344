package dev.allot.cli;

import dev.allot.cli.console.Console;
import java.util.concurrent.atomic.AtomicLong;

/** A bar on standard error that is drawn only on a terminal, and wiped when the work ends. Thread-safe. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 40;

    private final Console console;
    private final long total;
    private final AtomicLong done = new AtomicLong();
    private boolean closed;

    ProgressBar(Console console, long total) {
        this.console = console;
        this.total = total;
    }

    /** Counts one unit of work. */
    void step() {
        if (console.errorIsTerminal()) {
            long now = done.incrementAndGet();
            if (now == 1 || 100 * now / total != 100 * (now - 1) / total) {
                draw();
            }
        }
    }

    private synchronized void draw() {
        if (!closed) {
            long now = done.get();
            int filled = (int) (WIDTH * now / total);
            console.err()
                    .print("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + 100 * now / total + "%");
            console.err().flush();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (done.get() > 0) {
            console.err().print("\r" + " ".repeat(WIDTH + "[] 100%".length()) + "\r");
            console.err().flush();
        }
    }
}
