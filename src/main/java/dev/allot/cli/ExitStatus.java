package dev.allot.cli;

/** The exit statuses of every command. */
public final class ExitStatus {
    /** The command did its job. A refused request is an answer, not a failure. */
    public static final int OK = 0;

    /** Input could not be used, output could not be written, or a check failed. */
    public static final int FAILED = 1;

    /** The command line is wrong. */
    public static final int USAGE = 2;

    private ExitStatus() {}
}
