package dev.allot.jobspec.validate;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.io.Document;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds a constraint to the hosts, ranks and properties of a machine's nodes. One that names others is probably
 * mistyped, and under {@code not} or {@code or} it still lets the job run, on nodes that were not meant.
 */
public final class MachineNames {
    private final NodeDirectory nodes;

    private MachineNames(ResourceGraph graph) {
        nodes = directory(new Topology(graph, ResourceGraph.CONTAINMENT, Set.of()), graph);
    }

    /** Returns the nodes in pre-order, with the ranks that R gives them and the properties that the graph does. */
    public static NodeDirectory directory(Topology topology, ResourceGraph graph) {
        int[] ranks = new int[topology.nodes().count()];
        List<String> names = new ArrayList<>();
        List<Map<String, String>> properties = new ArrayList<>();
        for (int number = 0; number < ranks.length; number++) {
            int node = topology.nodes().position(number);
            int vertex = topology.vertex(node);
            ranks[number] = topology.rank(node);
            names.add(graph.name(vertex));
            properties.add(graph.properties(vertex));
        }
        return new NodeDirectory(names, ranks, properties);
    }

    /** Returns a warning for each value in a valid jobspec's constraint that names what the machine lacks. */
    public static List<Problem> check(Document jobspec, ResourceGraph machine) {
        ProblemLog findings = new ProblemLog();
        new Node(jobspec, () -> Problem.ROOT, findings)
                .child("attributes")
                .flatMap(attributes -> attributes.child("system"))
                .flatMap(system -> system.child("constraints"))
                .ifPresent(constraint -> new MachineNames(machine).checkConstraint(constraint));
        return findings.sorted(jobspec.location());
    }

    private void checkConstraint(Node constraint) {
        for (String operator : constraint.keys()) {
            for (Node operand : constraint.items(operator)) {
                Document value = operand.value();
                switch (operator) {
                    case "hostlist" -> checkTerm(operand, Constraint.hosts(value.as(Hostlist::parse)));
                    case "ranks" -> checkTerm(operand, Constraint.ranks(value.as(IdSet::parse)));
                    case "properties" ->
                        checkTerm(
                                operand,
                                Constraint.properties(List.of(value.asString().replaceFirst("^\\^", ""))));
                    default -> checkConstraint(operand);
                }
            }
        }
    }

    private void checkTerm(Node operand, Constraint term) {
        nodes.unknownIn(term).ifPresent(message -> operand.warn(Rule.UNKNOWN_NAME, message));
    }
}
