package dev.allot.cli.repl;

import dev.allot.cli.Console;
import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.util.concurrent.CancellationException;

/** Reads commands until the end of input. A bad one gets one line on standard error, and the rest go on. */
public final class Prompt {
    private static final String SCRIPT = "<stdin>";

    private final Session session;
    private final Console console;
    private final boolean showsPrompt;

    public Prompt(Session session, Console console, boolean showsPrompt) {
        this.session = session;
        this.console = console;
        this.showsPrompt = showsPrompt;
    }

    /** Returns false if a command of a script failed. */
    public boolean run() {
        session.output().flush();
        boolean succeeded = run(new ScriptLines(console.in(), SCRIPT));
        return succeeded || (console.inputIsTerminal() && showsPrompt);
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
                session.output().error("interrupted");
            }
            if (lines.mayWait()) {
                session.output().flush();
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
