package dev.allot.io;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.Map;

/** What JSON and YAML documents alike must keep to. One instance follows the reading of one document. */
final class DocumentRules {
    static final int MAX_DEPTH = 200;
    static final int MAX_VALUES = 500_000;

    private long values;

    /** Returns how many keys and values have been counted. */
    long values() {
        return values;
    }

    /** Counts keys or values, the deepest of which lies {@code depth} levels down. */
    void count(long added, int depth, Location location) {
        values += added;
        if (depth > MAX_DEPTH) {
            throw new InputException(location, "nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (values > MAX_VALUES) {
            throw new InputException(
                    location, "more than the limit of " + MAX_VALUES + " keys and values, with aliases expanded");
        }
    }

    static void put(Map<String, Document> entries, Document key, Document value) {
        Document earlier = entries.put(key.asText(), value.under(key));
        if (earlier != null) {
            throw key.error("duplicate key " + InputException.quote(key.asText()) + ", first given on line "
                    + earlier.keyLocation().line());
        }
    }

    static InputException empty(Location location) {
        return new InputException(location, "empty: expected a JSON or YAML document");
    }

    static InputException secondDocument(Location location) {
        return new InputException(location, "a second document starts here; only one is allowed");
    }
}
