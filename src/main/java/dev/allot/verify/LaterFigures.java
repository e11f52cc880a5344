package dev.allot.verify;

import java.util.List;
import java.util.regex.Pattern;

/** What a replay's summary has gained since transcripts were first stored. One that never had it is not held to it. */
final class LaterFigures {
    private static final List<Pattern> FIGURES = List.of(
            Pattern.compile(", correlation -?[0-9.]+|\n\\| Correlation .*"
                    + "|,\n\\| +\"(wait_)?correlation\" : (\\{[^}]*}|[^,\n]+)"),
            Pattern.compile(",\n\\| +\"warnings\" : \\[.*]"));

    private LaterFigures() {}

    /** Takes and returns the text of transcripts. */
    static String without(String got, String expected) {
        String comparable = got;
        for (Pattern figure : FIGURES) {
            if (!figure.matcher(expected).find()) {
                comparable = figure.matcher(comparable).replaceAll("");
            }
        }
        return comparable;
    }
}
