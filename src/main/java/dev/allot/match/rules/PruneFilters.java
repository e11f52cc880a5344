package dev.allot.match.rules;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Fluxion's {@code -p}: pairs such as {@code rack:node} that say which types each vertex keeps count of. This matcher
 * prunes by every type regardless, so the pairs only steer what {@code first} prefers and what {@code find
 * agfilter=true} shows.
 */
public final class PruneFilters {
    public static final String DEFAULT = "ALL:core,ALL:node";

    private static final String ANY = "ALL";

    /** Fluxion orders these types so, and all others after them as the graph introduces them. */
    private static final List<String> KNOWN_ORDER =
            List.of("cluster", "core", "socket", "gpu", "node", "rack", "ssd", "storage_node");

    private final List<String> anchors = new ArrayList<>();
    private final List<String> counted = new ArrayList<>();

    private final String text;

    public PruneFilters(String text) {
        this.text = text;
        for (String pair : (text.isBlank() ? DEFAULT : text).split(",", -1)) {
            int colon = pair.indexOf(':');
            String anchor = colon < 0 ? "" : pair.substring(0, colon).strip();
            String type = pair.substring(colon + 1).strip();
            if (anchor.isEmpty() || type.isEmpty()) {
                throw new InputException("prune filter '" + pair + "' must be TYPE:TYPE or ALL:TYPE");
            }
            anchors.add(anchor);
            counted.add(type);
        }
    }

    public String text() {
        return text;
    }

    /** Returns the types that vertices of type {@code anchor} count. The last one steers {@code first}. */
    public List<String> countedAt(String anchor, Topology topology) {
        List<String> own = new ArrayList<>();
        List<String> common = new ArrayList<>();
        for (int i = 0; i < anchors.size(); i++) {
            if (anchors.get(i).equals(ANY)) {
                common.add(counted.get(i));
            } else if (anchors.get(i).equals(anchor)) {
                own.add(counted.get(i));
            }
        }
        if (anchor.equals("cluster")) {
            own.addAll(uncountedLeafTypes(topology));
        }
        own.removeAll(common);
        common.removeAll(List.of(anchor));
        List<String> all = inFluxionOrder(own, topology.graph());
        all.addAll(inFluxionOrder(common, topology.graph()));
        return all;
    }

    private List<String> uncountedLeafTypes(Topology topology) {
        List<String> leaves = new ArrayList<>();
        for (int type = 0; type < topology.graph().typeCount(); type++) {
            BitSet beneath = new BitSet();
            topology.facts().of(type).addTypesBeneath(beneath);
            String name = topology.graph().typeName(type);
            if (beneath.isEmpty() && topology.facts().of(type).isPresent() && !counted.contains(name)) {
                leaves.add(name);
            }
        }
        return leaves;
    }

    private static List<String> inFluxionOrder(List<String> types, ResourceGraph graph) {
        List<String> order = new ArrayList<>(KNOWN_ORDER);
        for (int type = 0; type < graph.typeCount(); type++) {
            order.add(graph.typeName(type));
        }
        order.addAll(types);
        List<String> sorted = new ArrayList<>();
        for (String type : order) {
            if (types.contains(type) && !sorted.contains(type)) {
                sorted.add(type);
            }
        }
        return sorted;
    }
}
