package dev.allot.cli;

import dev.allot.notation.InputException;

/** A fault in the command line itself, which ends the run with {@link ExitStatus#USAGE}. */
final class UsageException extends InputException {
    private static final long serialVersionUID = 1;

    UsageException(String reason) {
        super(reason);
    }
}
