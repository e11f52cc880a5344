package dev.allot.graph.io;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to load a graph.
 *
 * @param format null to tell it from the content
 * @param allowlist the types to take from hwloc files; empty for the default
 * @param fluxion whether hwloc files are shaped as Fluxion shapes them
 */
public record LoadOptions(@Nullable GraphFormat format, Set<String> allowlist, boolean fluxion) {
    /** Detects the format and uses the default hwloc shape. */
    public static final LoadOptions DEFAULT = new LoadOptions(null, Set.of(), false);

    /** Copies the allowlist. */
    public LoadOptions {
        allowlist = Set.copyOf(allowlist);
    }
}
