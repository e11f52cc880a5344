package dev.allot.cli;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Ends the command at the first write that fails. A {@code PrintStream} swallows an {@code IOException}, so the work
 * would otherwise go on, and seem to succeed, with nobody reading.
 */
final class StandardOutput extends OutputStream {
    private final OutputStream descriptor;
    private boolean failed;

    /** A failed write to standard output. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(IOException cause) {
            super("standard output: " + cause.getMessage(), cause);
        }

        /** Java gives no error number, only the system's text for it. */
        boolean isClosedPipe() {
            return String.valueOf(getMessage()).endsWith("Broken pipe");
        }
    }

    StandardOutput(OutputStream descriptor) {
        this.descriptor = descriptor;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (!failed) {
                descriptor.write(bytes, offset, length);
            }
        } catch (IOException fault) {
            failed = true;
            throw new Failure(fault);
        }
    }
}
