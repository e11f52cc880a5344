package dev.allot.verify;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a case's {@code variants}: lines such as {@code low: -P low}. */
final class VariantsFile {
    private static final int MOST_VARIANTS = 1000;

    /** A name begins those of the variant's files, which must not be taken for {@code expected-*}. */
    private static final Pattern NAME = Pattern.compile("(?!expected-)[A-Za-z0-9][\\w.+=-]{0,99}");

    private VariantsFile() {}

    /** Returns the options of each variant by its name, in the file's order. */
    static Map<String, List<String>> parse(String text, String file) {
        Map<String, List<String>> variants = new LinkedHashMap<>();
        int number = 0;
        for (String line : text.lines().map(String::strip).toList()) {
            Location where = new Location(file, ++number, 0);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            int colon = line.indexOf(':');
            if (colon < 0 || line.startsWith("-")) {
                throw new InputException(where, "expected a name, a colon and options, as in 'low: -P low'");
            }
            String name = line.substring(0, colon).strip();
            check(name, variants, where);
            try {
                variants.put(name, ShellWords.split(line.substring(colon + 1), file));
            } catch (InputException fault) {
                throw new InputException(where, fault.reason());
            }
        }
        if (variants.isEmpty()) {
            throw new InputException(Location.of(file), "names no variant; a line is such as 'low: -P low'");
        }
        return variants;
    }

    private static void check(String name, Map<String, List<String>> earlier, Location where) {
        if (!NAME.matcher(name).matches()) {
            throw new InputException(
                    where,
                    InputException.quote(name) + " cannot name a variant; use up to 100 letters, digits and ._+=-,"
                            + " starting with a letter or digit, but not with 'expected-'");
        }
        // On some file systems, names that differ in case alone would share their files.
        if (earlier.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
            throw new InputException(where, "there is already a variant " + InputException.quote(name));
        }
        if (earlier.size() == MOST_VARIANTS) {
            throw new InputException(where, "more variants than the limit of " + MOST_VARIANTS);
        }
    }
}
