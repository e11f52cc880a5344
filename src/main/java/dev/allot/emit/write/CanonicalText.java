package dev.allot.emit.write;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Task;
import dev.allot.match.state.Pick;
import dev.allot.match.state.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Canonical R: the jobspec's resource tree with every count resolved and every vertex named.
 *
 * <p>Each pick starts as an element of its own. Neighbours of one shape are folded while their vertices still form
 * one {@link Places} list; the vertices of a folded element's parts are dealt out to its instances in order. Only
 * beneath a node are the parts the same for each instance, so like nodes fold however their insides are numbered.
 */
public final class CanonicalText {
    private static final int VERSION = 1;

    private final Topology topology;
    private final ResourceGraph graph;
    private final SlotLayout layout;

    private static final class Element {
        private final int entry;
        private final String type;
        private final String attributes;
        private final @Nullable Places places;
        private final List<Element> dealt;
        private final String inEachNode;
        private long count = 1;

        Element(Pick pick, String attributes, @Nullable Places places, List<Element> dealt, String inEachNode) {
            entry = pick.entryNumber();
            type = pick.isSlot() ? "slot" : pick.entry().type();
            this.attributes = attributes;
            this.places = places;
            this.dealt = dealt;
            this.inEachNode = inEachNode;
        }

        boolean canAbsorb(Element next) {
            boolean alike = entry == next.entry
                    && attributes.equals(next.attributes)
                    && inEachNode.equals(next.inEachNode)
                    && dealt.size() == next.dealt.size()
                    && (places == null || places.canAppend(Objects.requireNonNull(next.places)));
            for (int i = 0; alike && i < dealt.size(); i++) {
                alike = dealt.get(i).count == next.dealt.get(i).count
                        && dealt.get(i).canAbsorb(next.dealt.get(i));
            }
            return alike;
        }

        /** A slot has no vertices of its own: its place is the nodes that its parts name. */
        Places hostsOfParts() {
            SortedMap<Long, String> hosts = new TreeMap<>();
            addHostsTo(hosts);
            Places all = new Places();
            hosts.forEach((rank, host) -> all.onHost(host, rank));
            return all;
        }

        private void addHostsTo(SortedMap<Long, String> hosts) {
            if (places != null) {
                places.addHostsTo(hosts);
            }
            dealt.forEach(part -> part.addHostsTo(hosts));
        }

        void absorbVertices(Element next) {
            if (places != null) {
                places.append(Objects.requireNonNull(next.places));
            }
            for (int i = 0; i < dealt.size(); i++) {
                dealt.get(i).absorbVertices(next.dealt.get(i));
            }
        }
    }

    private CanonicalText(Topology topology, SlotLayout layout) {
        this.topology = topology;
        this.layout = layout;
        graph = topology.graph();
    }

    public static String of(Selection selection, List<Task> tasks) {
        SlotLayout layout = new SlotLayout(selection.runs(), selection.picks(), tasks);
        CanonicalText text = new CanonicalText(selection.runs().topology(), layout);
        StringBuilder out = new StringBuilder("{");
        Json.field(out, "format", "allot-canonical");
        Json.key(out, "version").append(VERSION);
        Json.key(out, "starttime").append(selection.start());
        Json.key(out, "expiration").append(selection.end());
        if (selection.slots() > 0) {
            Json.key(out, "nslots").append(selection.slots());
        }
        append(Json.key(out, "resources"), text.elements(layout.outermost(), false));
        return out.append("}\n").toString();
    }

    private List<Element> elements(List<Pick> picks, boolean inNode) {
        List<Element> elements = new ArrayList<>(picks.size());
        for (Pick pick : picks) {
            elements.add(element(pick, inNode));
        }
        // Repeats, then ids, then containers: each round can make neighbours alike for the next.
        for (int before = Integer.MAX_VALUE; elements.size() < before && elements.size() > 1; ) {
            before = elements.size();
            elements = fold(elements);
        }
        return elements;
    }

    private static List<Element> fold(List<Element> elements) {
        List<Element> folded = new ArrayList<>();
        for (Element element : elements) {
            Element last = folded.isEmpty() ? null : folded.get(folded.size() - 1);
            if (last != null && last.canAbsorb(element)) {
                last.absorbVertices(element);
                last.count += element.count;
            } else {
                folded.add(element);
            }
        }
        return folded;
    }

    private Element element(Pick pick, boolean inNode) {
        int position = pick.position();
        boolean isNode = !pick.isSlot() && topology.isNode(position);
        List<Element> parts = elements(layout.partsOf(pick), inNode || isNode);
        Places places = pick.isSlot() ? null : placeOf(position, inNode);
        if (isNode && !parts.isEmpty()) {
            return new Element(
                    pick,
                    attributes(pick),
                    places,
                    List.of(),
                    append(new StringBuilder(), parts).toString());
        }
        return new Element(pick, attributes(pick), places, parts, "");
    }

    private Places placeOf(int position, boolean inNode) {
        Places places = new Places();
        int node = topology.nodeOf(position);
        if (node >= 0 && (node == position || !inNode)) {
            places.onHost(graph.name(topology.vertex(node)), topology.rank(node));
        } else if (node < 0 && position != Topology.ROOT) {
            places.under(topology.pathOfParent(position));
        }
        return node == position ? places : places.withId(Math.max(0, graph.id(topology.vertex(position))));
    }

    /** Returns the fields that every instance of an element shares, each after a comma. */
    private String attributes(Pick pick) {
        StringBuilder out = new StringBuilder(" ");
        String label = pick.entry().label();
        if (label != null) {
            Json.field(out, "label", label);
        }
        if (pick.isSlot()) {
            Json.key(out, "tasks").append(layout.tasksOn(pick));
            return out.substring(1);
        }
        Json.key(out, "exclusive").append(pick.use().isWhole());
        if (topology.isPool(pick.position())) {
            Json.key(out, "amount").append(pick.amount());
            String unit = graph.unit(topology.vertex(pick.position()));
            if (!unit.isEmpty()) {
                Json.field(out, "unit", unit);
            }
        }
        return out.substring(1);
    }

    private static StringBuilder append(StringBuilder out, List<Element> elements) {
        out.append('[');
        for (Element element : elements) {
            Json.field(Json.next(out).append('{'), "type", element.type);
            Json.key(out, "count").append(element.count).append(element.attributes);
            (element.places != null ? element.places : element.hostsOfParts()).appendTo(out);
            if (!element.dealt.isEmpty()) {
                append(Json.key(out, "with"), element.dealt);
            } else if (!element.inEachNode.isEmpty()) {
                Json.key(out, "with").append(element.inEachNode);
            }
            out.append('}');
        }
        return out.append(']');
    }
}
