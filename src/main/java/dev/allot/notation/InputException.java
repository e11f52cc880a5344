package dev.allot.notation;

/** Input that cannot be used. The message is one line that names the place and the cause. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Location location;
    private final String reason;

    /** Reports a fault whose place only the caller knows. */
    public InputException(String reason) {
        this(Location.NONE, reason);
    }

    /** Reports a fault at a known place. */
    public InputException(Location location, String reason) {
        super(location.toString().isEmpty() ? reason : location + ": " + reason);
        this.location = location;
        this.reason = reason;
    }

    /** Returns where the fault is. */
    public Location location() {
        return location;
    }

    /** Returns the cause, without the place. */
    public String reason() {
        return reason;
    }

    /** Returns this fault placed at {@code outer}, unless it already names a file. */
    public InputException at(Location outer) {
        return location.source().isEmpty() ? new InputException(outer, reason) : this;
    }
}
