package dev.allot.flux.wire;

/** The error with which a request is answered, whichever side made it. */
public final class RpcException extends RuntimeException {
    // Linux's numbers, which are the ones on the wire.
    public static final int NOT_PERMITTED = 1;
    public static final int NOT_FOUND = 2;
    public static final int EXISTS = 17;
    public static final int INVALID = 22;
    public static final int NO_SERVICE = 38;
    public static final int END_OF_STREAM = 61;
    public static final int MALFORMED = 71;
    public static final int UNSATISFIABLE = 75;

    private static final long serialVersionUID = 1L;

    private final int errno;

    public RpcException(int errno, String reason) {
        super(reason);
        this.errno = errno;
    }

    public int errno() {
        return errno;
    }
}
