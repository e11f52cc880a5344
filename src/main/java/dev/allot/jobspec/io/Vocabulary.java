package dev.allot.jobspec.io;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import java.util.List;

/** The words that a jobspec gives a meaning to. */
public final class Vocabulary {
    public static final String SLOT = "slot";

    /** Fluxion's slot of which only one among its siblings is granted. */
    public static final String XOR_SLOT = "xor_slot";

    public static final List<String> TOP_KEYS = List.of("version", "resources", "tasks", "attributes");
    public static final List<String> ATTRIBUTE_KEYS = List.of("system", "user");
    public static final List<String> RANGE_KEYS = List.of("min", "max", "operator", "operand");
    public static final List<String> RESOURCE_KEYS =
            List.of("type", "count", "unit", "exclusive", "with", "label", "id");

    private Vocabulary() {}

    /** Returns whether a resource type groups other entries. */
    public static boolean isSlot(String type) {
        return type.equals(SLOT) || type.equals(XOR_SLOT);
    }

    /** Returns whether a resource mapping asks for 0 GPUs, which Flux accepts as asking for none. */
    public static boolean asksForNoGpus(Document entry) {
        Document type = entry.get("type");
        Document count = entry.get("count");
        return type != null
                && type.is(Kind.STRING)
                && type.asString().equals("gpu")
                && count != null
                && count.is(Kind.NUMBER)
                && count.asText().equals("0")
                && entry.get("with") == null;
    }
}
