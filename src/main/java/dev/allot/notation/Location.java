package dev.allot.notation;

/**
 * A place in some input.
 *
 * @param source a file name, or a label such as {@code <stdin>}; empty when the text came from no file
 * @param line counted from 1; 0 when unknown
 * @param column counted from 1; 0 when unknown
 */
public record Location(String source, int line, int column) {
    /** No place at all. */
    public static final Location NONE = new Location("", 0, 0);

    /** Returns the whole of a file as a place. */
    public static Location of(String source) {
        return new Location(source, 0, 0);
    }

    /** Returns {@code file:line:column}, without the parts that are unknown. */
    @Override
    public String toString() {
        if (source.isEmpty()) {
            return column > 0 ? "column " + column : "";
        }
        if (line == 0) {
            return source;
        }
        return source + ":" + line + (column > 0 ? ":" + column : "");
    }
}
