package dev.allot.cli.repl;

import dev.allot.cli.Console;
import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.util.concurrent.CancellationException;

/** Reads commands until the end of input. A bad one gets one line on standard error, and the rest go on. */
public final class Prompt {
    private static final String SCRIPT = "<stdin>";
    private static final String PROMPT = "allot> ";

    private final Session session;
    private final Console console;
    private final boolean showsPrompt;

    public Prompt(Session session, Console console, boolean showsPrompt) {
        this.session = session;
        this.console = console;
        this.showsPrompt = showsPrompt;
    }

    /** Returns false if a command of a script failed. A slip at the terminal was seen there, and is no failure. */
    public boolean run() {
        session.output().flush();
        if (!console.inputIsTerminal()) {
            return run(new ScriptLines(console.in(), SCRIPT));
        }
        try (TerminalLines typed = new TerminalLines(session, showsPrompt ? PROMPT : "")) {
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
                if (!session.execute(line)) {
                    break;
                }
            } catch (InputException fault) {
                succeeded = false;
                report(number, fault);
            } catch (CancellationException interrupted) {
                if (!console.inputIsTerminal()) {
                    throw interrupted;
                }
                session.output().error("interrupted");
            }
            if (lines.mayWait()) {
                session.output().flush();
                session.expectNewInput();
            }
        }
        session.output().flush();
        return succeeded;
    }

    private void report(int line, InputException fault) {
        session.output().error((console.inputIsTerminal() ? "" : SCRIPT + ":" + line + ": ") + fault.getMessage());
        if (fault instanceof SyntaxException syntax
                && (console.inputIsTerminal() || syntax.notation().equals("query"))) {
            for (String caretLine : syntax.caretLines()) {
                session.output().error("  " + caretLine);
            }
        }
    }
}
