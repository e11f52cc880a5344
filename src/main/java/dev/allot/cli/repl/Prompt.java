package dev.allot.cli.repl;

import dev.allot.cli.console.Console;
import dev.allot.graph.ResourceGraph;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads commands until the end of input. A bad one gets one line, and the rest go on. */
public final class Prompt {
    private static final String SCRIPT = "<stdin>";
    private static final String PROMPT = "allot> ";
    private static final int MAX_SOURCE_DEPTH = 16;

    private final PromptState state;
    private final Console console;
    private final Output output;
    private final Replies replies;
    private final Interpreter interpreter;

    /** The files that are being sourced. */
    private final Deque<Path> sourced = new ArrayDeque<>();

    /** The check refuses a file that {@code save} must not write. */
    public Prompt(PromptState state, Console console, OutputStream answers, Consumer<Path> outputCheck) {
        this.state = state;
        this.console = console;
        output = new Output(console, answers);
        replies = state.style().json() ? new JsonReplies(state, output) : new TextReplies(state, output);
        interpreter = new Interpreter(state, console, replies, outputCheck);
    }

    /** Prints the size of the graph and the time that loading it took. */
    public void reportLoad(long nanos) {
        ResourceGraph graph = state.scheduler().graph();
        output.remark("INFO: Graph Load Time: " + JobLog.seconds(nanos));
        output.remark("INFO: Vertex Count: " + graph.vertexSet().size());
        output.remark("INFO: Edge Count: " + graph.edgeSet().size());
    }

    /** Returns false if a command of a script failed. A slip at the terminal was seen there, and is no failure. */
    public boolean run(boolean showsPrompt) {
        output.flush();
        if (!console.inputIsTerminal()) {
            return run(new ScriptLines(console.in(), SCRIPT), SCRIPT) == 0;
        }
        if (state.style().json()) {
            // A line editor would write to standard output too.
            run(new ScriptLines(console.in(), SCRIPT), SCRIPT);
            return true;
        }
        try (TerminalLines typed = new TerminalLines(state.scheduler(), showsPrompt ? PROMPT : "")) {
            run(typed, "");
        }
        return true;
    }

    /** Returns how many commands failed. The name is empty for the terminal. */
    private int run(LineSource lines, String name) {
        int failures = 0;
        int number = 0;
        Verb verb = null;
        for (String line; verb != Verb.QUIT && (line = lines.next()) != null; ) {
            number++;
            if (!Words.isEmpty(line)) {
                verb = obey(line, name, number);
                failures += verb == null ? 1 : 0;
            }
            if (lines.mayWait()) {
                output.flush();
                interpreter.expectNewInput();
            }
        }
        output.flush();
        return failures;
    }

    /** Returns null if the command failed. */
    private @Nullable Verb obey(String line, String name, int number) {
        replies.begin(number);
        boolean isDone = false;
        try {
            List<String> words = Words.of(line);
            Verb verb = Verb.named(words.get(0));
            List<String> arguments = words.subList(1, words.size());
            replies.identify(verb);
            verb.checkArgumentCount(arguments.size());
            interpreter.execute(verb, arguments, line);
            if (verb == Verb.SOURCE) {
                source(arguments.get(0));
            }
            isDone = true;
            return verb;
        } catch (InputException fault) {
            replies.failed(name.isEmpty() ? "" : name + ":" + number, fault);
        } catch (CancellationException interrupted) {
            if (!name.isEmpty()) {
                throw interrupted;
            }
            output.error("interrupted");
        } finally {
            replies.end(isDone);
        }
        return null;
    }

    private void source(String name) {
        Path path = Words.file(name, console);
        Path whole = path.toAbsolutePath().normalize();
        if (sourced.contains(whole) || sourced.size() == MAX_SOURCE_DEPTH) {
            throw new InputException(
                    Location.of(name),
                    sourced.contains(whole)
                            ? "it is being sourced already"
                            : "files are sourced more than " + MAX_SOURCE_DEPTH + " deep");
        }
        sourced.addFirst(whole);
        try (InputStream in = Inputs.open(path)) {
            int failures = run(new ScriptLines(in, name), name);
            if (failures > 0) {
                throw new InputException(
                        Location.of(name), failures + (failures == 1 ? " command" : " commands") + " failed");
            }
        } catch (IOException fault) {
            throw Inputs.failure(name, fault);
        } finally {
            sourced.removeFirst();
        }
    }
}
