package dev.allot.sim.whatif;

import dev.allot.emit.write.Nouns;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import dev.allot.site.slurm.SlurmValues;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the vertices that a resize is about. Nodes of a new kind are never among them, so its count is as it was given. */
final class Subjects {
    private final Testbed testbed;
    private final ResourceGraph graph;
    private final Inventory nodes;

    Subjects(Testbed testbed) {
        this.testbed = testbed;
        graph = testbed.machine().graph();
        nodes = testbed.machine().inventory();
    }

    /** Takes a type, a model such as {@code gpu:a100}, or nodes by hosts, feature or queue. Returns at least one. */
    int[] named(String subject) {
        String[] parts = subject.split(":", 2);
        IntStream found = switch (parts.length == 1 ? "" : parts[0]) {
            case Resize.HOSTS -> meeting(onHosts(SlurmValues.hosts(parts[1])));
            case Resize.FEATURE -> meeting(withFeature(parts[1]));
            case Resize.QUEUE -> meeting(queue(parts[1], testbed.trace().site()).nodes());
            default -> ofType(typeNamed(subject));
        };
        int[] vertices = found.filter(v -> !propertiesAround(v).containsKey(DesignedNodes.KIND))
                .sorted()
                .toArray();
        if (vertices.length == 0) {
            throw new InputException("the machine has none of these");
        }
        return vertices;
    }

    private IntStream meeting(Constraint constraint) {
        return nodes.select(constraint).stream().map(nodes::vertex).distinct();
    }

    private Constraint onHosts(Hostlist hosts) {
        Set<String> known = Set.copyOf(testbed.machine().hosts());
        for (String host : hosts) {
            if (!known.contains(host)) {
                throw new InputException("the machine has no node " + InputException.quote(host));
            }
        }
        return Constraint.hosts(hosts);
    }

    private Constraint withFeature(String name) {
        List<String> features = properties()
                .filter(key -> !Set.of(Inventory.THREADS, Inventory.WEIGHT, Inventory.JOBS_PER_CORE, DesignedNodes.KIND)
                        .contains(key))
                .toList();
        if (!features.contains(name)) {
            throw new InputException(
                    features.isEmpty()
                            ? "no node of the machine has a feature"
                            : Suggestions.unknown("feature", name, features));
        }
        return Constraint.properties(List.of(name));
    }

    static Partition queue(String name, Site site) {
        Partition queue = site.queues().get(name);
        if (queue == null) {
            throw new InputException(
                    site.queues().isEmpty()
                            ? "there are no queues without a --site that has some"
                            : Suggestions.unknown("queue", name, site.queues().keySet()));
        }
        return queue;
    }

    private Stream<String> properties() {
        return VertexNames.nodes(graph)
                .mapToObj(graph::properties)
                .flatMap(each -> each.keySet().stream())
                .distinct();
    }

    private String typeNamed(String typed) {
        List<String> types = Stream.concat(
                        present(graph).filter(v -> graph.parentCount(v) > 0).mapToObj(graph::type),
                        properties().filter(key -> key.startsWith(Inventory.GPU_TYPE)))
                .distinct()
                .toList();
        String choices = typed.contains(":") && !Gres.isOne(typed)
                ? "; nodes are chosen by hosts:, feature: or queue:, and added by new:"
                : "";
        return types.contains(typed)
                ? typed
                : types.stream()
                        .filter(each -> each.equalsIgnoreCase(typed)
                                || Nouns.plural(each).equalsIgnoreCase(typed))
                        .findFirst()
                        .orElseThrow(() -> new InputException(
                                Suggestions.unknown("type within the machine", typed, types) + choices));
    }

    /** A model stands for the devices in its vertex, or where it has none, for the GPUs of the nodes that name it. */
    private IntStream ofType(String name) {
        String type = Gres.isOne(name) ? Gres.kindOf(name) : name;
        return present(graph)
                .filter(v -> graph.type(v).equals(type) && Inventory.parentOf(graph, v) >= 0)
                .filter(v -> {
                    String above = graph.type(Inventory.parentOf(graph, v));
                    return type.equals(name)
                            || (Gres.isOne(above)
                                    ? above.equalsIgnoreCase(name)
                                    : propertiesAround(v).containsKey(name));
                });
    }

    /** Returns those of the node that a vertex is or lies in. */
    Map<String, String> propertiesAround(int vertex) {
        int node = nodeAround(vertex);
        return node < 0 ? Map.of() : graph.properties(node);
    }

    int nodeAround(int vertex) {
        int at = vertex;
        while (at >= 0 && !Topology.isNodeType(graph.type(at))) {
            at = Inventory.parentOf(graph, at);
        }
        return at;
    }

    static IntStream present(ResourceGraph graph) {
        return IntStream.range(0, graph.vertexLimit()).filter(graph::isPresent);
    }

    static IntStream subtree(ResourceGraph graph, int vertex) {
        return IntStream.concat(IntStream.of(vertex), children(graph, vertex).flatMap(child -> subtree(graph, child)));
    }

    /** A vertex with several parents goes with its first. */
    static IntStream children(ResourceGraph graph, int vertex) {
        return IntStream.range(0, graph.childCount(vertex))
                .map(i -> graph.edgeTarget(graph.childEdge(vertex, i)))
                .filter(child -> graph.isPresent(child) && Inventory.parentOf(graph, child) == vertex)
                .distinct();
    }
}
