package dev.allot.cli.repl;

import dev.allot.cli.console.Console;
import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.util.concurrent.CancellationException;

/** Reads commands until the end of input. A bad one gets one line on standard error, and the rest go on. */
public final class Prompt {
    private static final String SCRIPT = "<stdin>";
    private static final String PROMPT = "allot> ";

    private final Interpreter interpreter;
    private final Console console;
    private final boolean showsPrompt;

    public Prompt(Interpreter interpreter, Console console, boolean showsPrompt) {
        this.interpreter = interpreter;
        this.console = console;
        this.showsPrompt = showsPrompt;
    }

    /** Returns false if a command of a script failed. A slip at the terminal was seen there, and is no failure. */
    public boolean run() {
        interpreter.output().flush();
        if (!console.inputIsTerminal()) {
            return run(new ScriptLines(console.in(), SCRIPT));
        }
        try (TerminalLines typed = new TerminalLines(interpreter, showsPrompt ? PROMPT : "")) {
            run(typed);
        }
        return true;
    }

    private boolean run(LineSource lines) {
        boolean succeeded = true;
        int number = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            number++;
            try {
                if (!interpreter.execute(line)) {
                    break;
                }
            } catch (InputException fault) {
                succeeded = false;
                report(number, fault);
            } catch (CancellationException interrupted) {
                if (!console.inputIsTerminal()) {
                    throw interrupted;
                }
                interpreter.output().error("interrupted");
            }
            if (lines.mayWait()) {
                interpreter.output().flush();
                interpreter.expectNewInput();
            }
        }
        interpreter.output().flush();
        return succeeded;
    }

    private void report(int line, InputException fault) {
        interpreter.output().error((console.inputIsTerminal() ? "" : SCRIPT + ":" + line + ": ") + fault.getMessage());
        if (fault instanceof SyntaxException syntax
                && (console.inputIsTerminal() || syntax.notation().equals("query"))) {
            for (String caretLine : syntax.caretLines()) {
                interpreter.output().error("  " + caretLine);
            }
        }
    }
}
