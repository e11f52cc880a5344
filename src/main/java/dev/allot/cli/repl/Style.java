package dev.allot.cli.repl;

import dev.allot.emit.Format;

/**
 * How the prompt answers. Part of a stored format.
 *
 * @param fluxion whether to give no reasons, and to write among the answers the faults that Fluxion does
 * @param timed whether to print what each match cost
 * @param json whether each answer is a line of JSON
 * @param namesWriter whether an answer in shorthand JGF has named its writer, which it does only if something was left
 *     out. Fluxion goes on naming it in every later answer, and that is in people's expected files.
 */
public record Style(Format format, boolean fluxion, boolean timed, boolean json, boolean namesWriter) {
    private static final String MARK = ", \"writer\": \"fluxion:jgf_shorthand\"";
    private static final String END_OF_GRAPH = "]}";

    public static Format formatNamed(String word) {
        return Choices.constant("match format", word, Format.values());
    }

    Style withFormat(Format other) {
        return new Style(other, fluxion, timed, json, namesWriter);
    }

    /** Returns the format in which resources are printed, for which a tree of text will not do in JSON. */
    Format printed() {
        return json && (format == Format.SIMPLE || format == Format.PRETTY_SIMPLE) ? Format.RV1_NOSCHED : format;
    }

    /** Returns the same for resources that no jobspec describes, which cannot be canonical R. */
    Format withoutJobspec() {
        return format == Format.CANONICAL ? Format.RV1_NOSCHED : printed();
    }

    /** Returns the style once these resources have been printed. */
    Style after(String resources) {
        boolean names = !namesWriter && keepsWriter() && resources.contains(END_OF_GRAPH + MARK);
        return names ? new Style(format, fluxion, timed, json, true) : this;
    }

    String marked(String resources) {
        if (!namesWriter || !keepsWriter() || resources.isEmpty() || resources.contains(END_OF_GRAPH + MARK)) {
            return resources;
        }
        int end = resources.lastIndexOf(END_OF_GRAPH) + END_OF_GRAPH.length();
        return resources.substring(0, end) + MARK + resources.substring(end);
    }

    private boolean keepsWriter() {
        return fluxion && (format == Format.JGF_SHORTHAND || format == Format.RV1_SHORTHAND);
    }
}
