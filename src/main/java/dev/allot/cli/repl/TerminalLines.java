package dev.allot.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.Scheduler;
import dev.allot.io.Inputs;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Commands typed at a terminal, with editing, history and completion. Ctrl-C interrupts the thread that opened it. */
final class TerminalLines implements LineSource, AutoCloseable {
    /** JLine logs stack traces for what it can do without, such as a history file. A logger is held only weakly. */
    private static final Logger JLINE_LOG = Logger.getLogger("org.jline");

    private final Terminal terminal;
    private final LineReader reader;
    private final String prompt;
    private final Deque<String> pasted = new ArrayDeque<>();

    TerminalLines(Scheduler scheduler, String prompt) {
        JLINE_LOG.setLevel(Level.OFF);
        this.prompt = prompt;
        try {
            terminal = TerminalBuilder.builder()
                    .system(true)
                    .dumb(true)
                    .encoding(UTF_8)
                    .build();
        } catch (IOException fault) {
            throw Inputs.failure("the terminal", fault);
        }
        Thread worker = Thread.currentThread();
        terminal.handle(Terminal.Signal.INT, signal -> worker.interrupt());
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("allot")
                .completer(new Completion(scheduler::graph))
                // Left to itself, JLine drops backslashes and expands exclamation marks.
                .parser(new DefaultParser().escapeChars(new char[0]))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .variable(LineReader.HISTORY_FILE, historyFile())
                .build();
    }

    private static Path historyFile() {
        String state = System.getenv("XDG_STATE_HOME");
        if (state != null && state.startsWith("/")) {
            return Path.of(state, "allot", "history");
        }
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home", ""));
        return Path.of(home, ".local", "state", "allot", "history");
    }

    @Override
    public @Nullable String next() {
        if (Thread.interrupted()) {
            pasted.clear();
        }
        try {
            if (pasted.isEmpty()) {
                reader.readLine(prompt).lines().forEach(pasted::add);
            }
            return pasted.isEmpty() ? "" : pasted.remove();
        } catch (UserInterruptException lineAbandoned) {
            return "";
        } catch (EndOfFileException | IOError hungUp) {
            return null;
        }
    }

    @Override
    public boolean mayWait() {
        return true;
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException fault) {
            throw Inputs.failure("the terminal", fault);
        }
    }
}
