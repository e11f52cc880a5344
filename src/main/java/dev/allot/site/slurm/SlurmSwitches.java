package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Translates the switches of {@code topology.conf}, once all the nodes are known. */
final class SlurmSwitches {
    private final SiteDraft draft;
    private final SlurmNodes nodes;
    private final boolean isTree;
    private final Set<String> names = new HashSet<>();
    private final Set<String> joined = new HashSet<>();
    private final Set<String> unknown = new LinkedHashSet<>();
    private final Set<String> repeated = new LinkedHashSet<>();

    /** {@code isTree} says whether Slurm places jobs by the switches. If not, it never opens their file. */
    SlurmSwitches(SiteDraft draft, SlurmNodes nodes, boolean isTree) {
        this.draft = draft;
        this.nodes = nodes;
        this.isTree = isTree;
    }

    void write(List<Map<String, Setting>> lines) {
        for (Map<String, Setting> line : lines) {
            Setting name = requireNonNull(line.get("switchname"));
            if (!names.add(name.value()) && isTree) {
                throw name.error("names " + InputException.quote(name.value()) + " a second time");
            }
        }
        lines.forEach(this::add);
        if (lines.isEmpty() == isTree) {
            draft.note(
                    isTree
                            ? "TopologyPlugin is topology/tree, but no switch is given; add topology.conf"
                            : "the switches place no job, since TopologyPlugin is not topology/tree");
        } else if (isTree) {
            draft.note("the switches name hosts that are no nodes, which Slurm leaves out", List.copyOf(unknown));
            draft.note("nodes of several leaf switches go with the first", List.copyOf(repeated));
            draft.note(
                    "no switch has the nodes",
                    nodes.present().stream()
                            .filter(host -> !joined.contains(host))
                            .toList());
        }
    }

    private void add(Map<String, Setting> line) {
        Setting name = requireNonNull(line.get("switchname"));
        Target entry = Target.top(draft).in("switches", name.value()).made(name.location());
        Setting below = line.get("switches");
        Setting hosts = line.get("nodes");
        if (below != null && !below.isNothing()) {
            List<String> children = new ArrayList<>();
            for (String child : SlurmNodes.hosts(below)) {
                if (names.contains(child)) {
                    children.add(child);
                } else if (isTree) {
                    throw below.error("names " + InputException.quote(child) + ", which is no switch");
                }
            }
            entry.put("switches", children, below);
        } else if (hosts != null && !hosts.isNothing()) {
            entry.put("nodes", Hostlist.of(leafNodes(hosts)).toString(), hosts);
        }
    }

    private List<String> leafNodes(Setting list) {
        Set<String> own = new LinkedHashSet<>();
        for (String spelt : SlurmNodes.hosts(list)) {
            String host = nodes.nameOf(spelt);
            if (!nodes.isKnown(host)) {
                unknown.add(host);
            } else if (!nodes.isFuture(host) && own.add(host) && !joined.add(host)) {
                repeated.add(host);
            }
        }
        return List.copyOf(own);
    }
}
