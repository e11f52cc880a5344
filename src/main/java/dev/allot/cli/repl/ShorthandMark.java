package dev.allot.cli.repl;

import dev.allot.emit.Format;

/**
 * Shorthand JGF names its writer only if something was left out. Fluxion goes on naming it in every later answer, which
 * does no harm and is in people's expected files, so {@code --fluxion} does too.
 */
final class ShorthandMark {
    private static final String MARK = ", \"writer\": \"fluxion:jgf_shorthand\"";
    private static final String END_OF_GRAPH = "]}";

    private final boolean sticks;
    private boolean seen;

    ShorthandMark(Interpreter.Options options) {
        sticks = options.fluxion()
                && (options.format() == Format.JGF_SHORTHAND || options.format() == Format.RV1_SHORTHAND);
    }

    String applyTo(String printed) {
        if (!sticks || printed.isEmpty()) {
            return printed;
        }
        boolean marked = printed.contains(END_OF_GRAPH + MARK);
        seen |= marked;
        int end = printed.lastIndexOf(END_OF_GRAPH) + END_OF_GRAPH.length();
        return seen && !marked ? printed.substring(0, end) + MARK + printed.substring(end) : printed;
    }
}
