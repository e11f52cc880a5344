package dev.allot.cli;

/** The exit statuses of every command. */
public final class ExitStatus {
    /** The command did its job. A refused request is an answer, not a failure. */
    public static final int OK = 0;

    /** Input could not be used, output could not be written, or a check failed. */
    public static final int FAILED = 1;

    /** The command line is wrong. */
    public static final int USAGE = 2;

    /** Memory or the stack ran out, or there is a bug. */
    public static final int CRASHED = 3;

    /** Ctrl-C ended the run; as a shell reports SIGINT. */
    public static final int INTERRUPTED = 130;

    /** The reader of standard output went away; as a shell reports SIGPIPE. */
    public static final int CLOSED_PIPE = 141;

    private ExitStatus() {}
}
