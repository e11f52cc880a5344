package dev.allot.io;

import java.util.List;
import tools.jackson.core.JacksonException;

/** Words Jackson's faults for the person who wrote the file. */
public final class JsonFaults {
    /** Where Jackson's messages turn from the input to Jackson's own settings. */
    private static final List<String> JARGON =
            List.of(" (start marker", " (for ", " (not recognized", ": enable", " `");

    private JsonFaults() {}

    /** Returns the cause, without its place. */
    public static String describe(JacksonException fault) {
        String problem = fault.getOriginalMessage();
        for (String jargon : JARGON) {
            int start = problem.indexOf(jargon);
            problem = start < 0 ? problem : problem.substring(0, start);
        }
        return "bad JSON: " + problem;
    }
}
