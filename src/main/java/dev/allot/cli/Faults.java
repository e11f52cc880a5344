package dev.allot.cli;

import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.io.PrintStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** What the user reads when a command ends with an exception. */
final class Faults {
    private Faults() {}

    /** Prints the fault, with its stack trace only if {@code debug}, and returns the exit status. */
    static int report(Throwable thrown, PrintStream err, boolean debug) {
        Throwable fault = unwrapped(thrown);
        if (fault instanceof StandardOutput.Failure output && output.isClosedPipe()) {
            return ExitStatus.CLOSED_PIPE;
        }
        int status = status(fault);
        err.println("allot: " + (status == ExitStatus.CRASHED ? describeCrash(fault) : describe(fault)));
        if (fault instanceof SyntaxException syntax) {
            for (String line : syntax.caretLines()) {
                err.println("  " + line);
            }
        }
        if (debug) {
            thrown.printStackTrace(err);
        }
        return status;
    }

    /** Finds the fault that another thread met, or the failure of output that a library wrapped in its own. */
    private static Throwable unwrapped(Throwable fault) {
        for (Throwable inner = fault; inner != null; inner = inner.getCause()) {
            if (inner instanceof StandardOutput.Failure) {
                return inner;
            }
        }
        Throwable cause = fault.getCause();
        boolean wraps = fault instanceof ExecutionException || fault instanceof CompletionException;
        return wraps && cause != null ? unwrapped(cause) : fault;
    }

    private static int status(Throwable fault) {
        if (fault instanceof UsageException) {
            return ExitStatus.USAGE;
        }
        if (fault instanceof InputException || fault instanceof StandardOutput.Failure) {
            return ExitStatus.FAILED;
        }
        return isInterruption(fault) ? ExitStatus.INTERRUPTED : ExitStatus.CRASHED;
    }

    private static boolean isInterruption(Throwable fault) {
        return fault instanceof CancellationException || fault instanceof InterruptedException;
    }

    private static String describe(Throwable fault) {
        return isInterruption(fault) ? "interrupted" : String.valueOf(fault.getMessage());
    }

    private static String describeCrash(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            return "out of memory with a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB; allow more with, say, ALLOT_JAVA_OPTS=-Xmx16g";
        }
        if (fault instanceof StackOverflowError) {
            return "the input is nested too deeply for the stack; allow more with, say, ALLOT_JAVA_OPTS=-Xss64m";
        }
        return "unexpected failure: " + InputException.printable(fault.toString()) + "; ALLOT_DEBUG=1 shows where";
    }
}
