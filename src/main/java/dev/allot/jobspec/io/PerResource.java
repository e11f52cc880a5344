package dev.allot.jobspec.io;

import dev.allot.io.Document;
import java.util.List;

/** The Flux job shell's option that replaces a task's count, as {@code flux run --tasks-per-node} sets it. */
public record PerResource(String type, long count) {
    /** Its key in {@code attributes.system.shell.options}. */
    public static final String KEY = "per-resource";

    public static PerResource read(Document option) {
        Document type = option.require("type");
        if (!List.of("node", "core").contains(type.asString())) {
            throw type.mismatch("node or core");
        }
        Document count = option.get("count");
        return new PerResource(type.asString(), count == null ? 1 : count.asPositiveLong());
    }
}
