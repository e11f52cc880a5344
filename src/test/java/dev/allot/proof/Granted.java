package dev.allot.proof;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One instance of one entry, as canonical R tells it.
 *
 * @param part null for a slot
 */
record Granted(String label, Part part, boolean exclusive, long amount, List<Granted> with) {
    static final JsonMapper JSON = new JsonMapper();

    /** Unfolds canonical R. */
    static List<Granted> read(String canonical, Machine machine) {
        return new Reader(machine.parts(), null).read(JSON.readTree(canonical).get("resources"));
    }

    @Override
    public String toString() {
        String place = part == null ? "" : "=" + (part.isInsideNode() ? part.node().name + "." : "") + part.name;
        return label + place + (part != null && part.isPool() ? ":" + amount : "") + (with.isEmpty() ? "" : with);
    }

    /** Deals out the vertices of each element in order; those beneath a node start afresh in each node. */
    private static final class Reader {
        private final Map<JsonNode, Deque<Part>> undealt = new IdentityHashMap<>();
        private final List<Part> parts;
        private final Part node;

        Reader(List<Part> parts, Part node) {
            this.parts = parts;
            this.node = node;
        }

        List<Granted> read(JsonNode elements) {
            List<Granted> instances = new ArrayList<>();
            for (JsonNode element : elements) {
                // Only the pools of feeds have no label.
                for (int i = 0; element.has("label") && i < element.get("count").asInt(); i++) {
                    boolean isSlot = element.get("type").asString().equals("slot");
                    Part part = isSlot
                            ? null
                            : undealt.computeIfAbsent(element, this::listed).remove();
                    Reader inner = part != null && part.isNode() ? new Reader(parts, part) : this;
                    instances.add(new Granted(
                            element.get("label").asString(),
                            part,
                            element.path("exclusive").asBoolean(false),
                            element.path("amount").asLong(1),
                            inner.read(element.path("with"))));
                }
            }
            return instances;
        }

        private Deque<Part> listed(JsonNode element) {
            Deque<Part> listed = new ArrayDeque<>();
            String type = element.get("type").asString();
            for (Predicate<Part> container : containers(element)) {
                IdSet.parse(element.path("ids").asString("")).stream()
                        .mapToObj(id -> find(type + id, container))
                        .forEach(part -> listed.addAll(
                                Collections.nCopies(element.path("repeat").asInt(1), part)));
            }
            if (!element.has("ids")) {
                listed.addAll(hosts(element));
            }
            return listed;
        }

        private List<Predicate<Part>> containers(JsonNode element) {
            List<Predicate<Part>> containers = new ArrayList<>();
            if (element.has("under")) {
                for (String path : Hostlist.parse(element.get("under").asString())) {
                    containers.add(part -> !part.isInsideNode()
                            && part.parents.stream().anyMatch(parent -> path.endsWith("/" + parent.name)));
                }
            } else {
                hosts(element).forEach(host -> containers.add(part -> part.node() == host));
            }
            return containers;
        }

        private List<Part> hosts(JsonNode element) {
            if (!element.has("hosts")) {
                return Collections.singletonList(node);
            }
            List<Part> hosts = new ArrayList<>();
            Hostlist.parse(element.get("hosts").asString()).forEach(name -> hosts.add(find(name, Part::isNode)));
            return hosts;
        }

        private Part find(String name, Predicate<Part> place) {
            return parts.stream()
                    .filter(part -> part.name.equals(name) && place.test(part))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("R names " + name + ", which is not there"));
        }
    }
}
