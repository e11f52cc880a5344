package dev.allot.graph.io;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The formats a graph is loaded from. */
public enum GraphFormat {
    /** JSON Graph Format, alone or under an R's {@code scheduling} key; the rest of that R is not read. */
    JGF,
    /** A JGF with the rest of its R, which has what shorthand leaves out. */
    JGF_SHORTHAND,
    /** A GraphML recipe. */
    GRUG,
    /** One node's topology in hwloc XML. */
    HWLOC,
    /** The execution part of an R. */
    RV1EXEC,
    /** Loads as {@link #RV1EXEC} does. */
    RV1EXEC_FORCE,
    /** Nested types with counts, in YAML or JSON. */
    DESCRIPTOR;

    /** Returns the format with this name, or throws {@link InputException}. */
    public static GraphFormat named(String name) {
        int index = names().indexOf(name);
        if (index < 0) {
            throw new InputException("unknown graph format " + InputException.quote(name) + ", not one of "
                    + String.join(", ", names()) + Suggestions.hint(name, names()));
        }
        return values()[index];
    }

    /** Returns the names that {@link #named} takes. */
    public static List<String> names() {
        List<String> names = new ArrayList<>();
        for (GraphFormat format : values()) {
            names.add(format.toString());
        }
        return names;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
