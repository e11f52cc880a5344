package dev.allot.graph.io.descriptor;

import dev.allot.graph.io.hwloc.NodeTemplate;
import dev.allot.notation.Hostlist;
import dev.allot.notation.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One checked entry of a descriptor: {@code count} alike vertices beneath each vertex of the entry above.
 *
 * <p>Hosts, names, ids and ranks are dealt out to the entry's vertices in order across the whole machine. All but hosts
 * start again when they run out. Null means the default.
 *
 * @param names empty for the default
 */
record Entry(
        String type,
        int count,
        @Nullable String basename,
        long size,
        String unit,
        boolean up,
        Map<String, String> properties,
        @Nullable Hostlist hosts,
        List<String> names,
        @Nullable Numbers ids,
        @Nullable Numbers ranks,
        @Nullable NodeTemplate inside,
        List<Entry> with,
        Location location) {}
