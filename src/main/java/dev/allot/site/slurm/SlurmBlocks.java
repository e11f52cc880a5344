package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates a topology in blocks, once all the nodes are known. */
final class SlurmBlocks {
    /** The name of the one that {@code topology.conf} can have. */
    static final String OF_CONF = "block";

    private SlurmBlocks() {}

    static void write(
            String topology,
            List<Map<String, Setting>> lines,
            @Nullable Setting sizes,
            SlurmNodes nodes,
            SiteDraft draft) {
        Set<String> seen = new HashSet<>();
        List<String> unknown = new ArrayList<>();
        for (Map<String, Setting> line : lines) {
            Setting name = requireNonNull(line.get("blockname"));
            List<String> path = List.of("blocks", topology, "nodes", name.value());
            if (draft.has(path)) {
                throw name.error("names " + InputException.quote(name.value()) + " a second time");
            }
            List<String> hosts = new ArrayList<>();
            Setting list = line.get("nodes");
            for (String spelt : list == null || list.isNothing() ? List.<String>of() : SlurmNodes.hosts(list)) {
                String host = nodes.nameOf(spelt);
                (nodes.isKnown(host) ? hosts : unknown).add(host);
                seen.add(host);
            }
            draft.put(path, Hostlist.of(hosts).toString(), name.location());
        }
        if (sizes != null && !sizes.isNothing()) {
            List<Long> counts = sizes.as(text ->
                    SlurmValues.list(text).stream().map(SlurmValues::count).toList());
            draft.put(List.of("blocks", topology, "sizes"), counts, sizes.location());
        }
        draft.note("the blocks name hosts that are no nodes, which Slurm leaves out", unknown);
        if (topology.equals(OF_CONF)) {
            draft.note(
                    "no block has the nodes",
                    nodes.present().stream()
                            .filter(host -> !seen.contains(host))
                            .toList());
        }
    }
}
