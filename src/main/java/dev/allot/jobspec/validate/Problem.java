package dev.allot.jobspec.validate;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.Locale;

/**
 * One thing that is wrong with a jobspec.
 *
 * @param path the way to the value, such as {@code resources[0].count}; {@link #ROOT} for the whole document
 * @param message one line
 */
public record Problem(Severity severity, Rule rule, Location location, String path, String message) {
    /** The path of the whole document. */
    public static final String ROOT = "$";

    /** Whether a problem makes the jobspec invalid. */
    public enum Severity {
        ERROR,
        WARNING;

        /** Returns the word that reports use. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Keeps echoed input from breaking the line. */
    public Problem {
        path = InputException.printable(path);
        message = InputException.printable(message);
    }

    /** Returns the error that a fault stands for. */
    public static Problem of(Rule rule, String path, InputException fault) {
        return new Problem(Severity.ERROR, rule, fault.location(), path, fault.reason());
    }

    /** Returns whether this problem makes the jobspec invalid. */
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** Returns this problem as an error. */
    public Problem asError() {
        return new Problem(Severity.ERROR, rule, location, path, message);
    }

    /** Returns {@code file:line:column: severity: path: message [rule, RFC]}. */
    @Override
    public String toString() {
        return location + ": " + severity.word() + ": " + path + ": " + message + " [" + rule.id()
                + (rule.rfc() == 0 ? "" : ", RFC " + rule.rfc()) + "]";
    }
}
