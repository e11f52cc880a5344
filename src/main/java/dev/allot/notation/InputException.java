package dev.allot.notation;

/** Input that cannot be used. The message is one line that names the place and the cause. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int QUOTED_LENGTH = 60;

    private final transient Location location;
    private final String reason;

    /** Reports a fault whose place only the caller knows. */
    public InputException(String reason) {
        this(Location.NONE, reason);
    }

    /** Reports a fault at a known place. */
    public InputException(Location location, String reason) {
        super(printable(location.toString().isEmpty() ? reason : location + ": " + reason));
        this.location = location;
        this.reason = printable(reason);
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

    /** Returns input text as a message shows it: in quotes, and cut short when it is long. */
    public static String quote(String text) {
        return "'" + (text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + "'";
    }

    /** Replaces each control character, so that echoed input cannot break the line or drive the terminal. */
    public static String printable(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isISOControl(chars[i])) {
                chars[i] = Character.isWhitespace(chars[i]) ? ' ' : '?';
            }
        }
        return new String(chars);
    }
}
