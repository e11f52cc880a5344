package dev.allot.graph.index;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How a node's properties are spelt in an R, where RFC 20 forbids some characters. */
public final class RProperties {
    public static final String FORBIDDEN = "!&'\"^`|()";

    private RProperties() {}

    /**
     * Returns {@code key} or {@code key=value} for each property. A forbidden value is left out, and with a forbidden key
     * the whole property is, as is one that starts with {@code +}.
     */
    public static List<String> of(Map<String, String> properties) {
        List<String> names = new ArrayList<>(properties.size());
        for (Map.Entry<String, String> property : properties.entrySet()) {
            String key = property.getKey();
            String value = property.getValue();
            if (!key.startsWith("+") && isAllowed(key)) {
                names.add(isAllowed(value) ? key + "=" + value : key);
            }
        }
        return names;
    }

    /** Returns whether the text is not empty and has no forbidden character. */
    public static boolean isAllowed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (FORBIDDEN.indexOf(text.charAt(i)) >= 0) {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
