package dev.allot.emit.write;

import java.util.Map;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Appends JSON in the spacing that Fluxion prints. R is small and written once for each job, so setting up a generator
 * would cost more than the writing.
 */
final class Json {
    private Json() {}

    static StringBuilder string(StringBuilder out, String text) {
        out.append('"');
        boolean plain = true;
        for (int i = 0; plain && i < text.length(); i++) {
            char c = text.charAt(i);
            plain = c >= ' ' && c != '"' && c != '\\';
        }
        if (plain) {
            out.append(text);
        } else {
            JsonStringEncoder.getInstance().quoteAsString(text, out);
        }
        return out.append('"');
    }

    /** Appends a key, after a comma unless it is the first of its object. */
    static StringBuilder key(StringBuilder out, String key) {
        return string(next(out), key).append(": ");
    }

    static StringBuilder field(StringBuilder out, String key, String value) {
        return string(key(out, key), value);
    }

    /** Appends a comma unless an object or array has only just been opened. */
    static StringBuilder next(StringBuilder out) {
        char last = out.charAt(out.length() - 1);
        return last == '{' || last == '[' ? out : out.append(", ");
    }

    /** Appends an object of strings, or nothing if it is empty. */
    static void object(StringBuilder out, String key, Map<String, ?> values) {
        if (!values.isEmpty()) {
            key(out, key).append('{');
            for (Map.Entry<String, ?> entry : values.entrySet()) {
                field(out, entry.getKey(), entry.getValue().toString());
            }
            out.append('}');
        }
    }
}
