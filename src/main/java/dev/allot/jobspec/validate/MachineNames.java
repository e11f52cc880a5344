package dev.allot.jobspec.validate;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.VertexNames;
import dev.allot.io.Document;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.Suggestions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The hosts, ranks and properties of a machine's nodes. A constraint that names others is probably mistyped, and under
 * {@code not} or {@code or} it still lets the job run, on nodes that were not meant.
 */
public final class MachineNames {
    private final Set<String> hosts = new HashSet<>();
    private final Set<String> ranks = new HashSet<>();
    private final Set<String> properties = new TreeSet<>();

    private MachineNames(ResourceGraph graph) {
        VertexNames.nodes(graph).forEach(node -> {
            hosts.add(graph.name(node));
            ranks.add(Integer.toString(graph.rank(node)));
            properties.addAll(graph.properties(node).keySet());
        });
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
                switch (operator) {
                    case "hostlist" ->
                        checkAll(
                                operand,
                                "host",
                                hosts,
                                StreamSupport.stream(
                                        operand.value().as(Hostlist::parse).spliterator(), false));
                    case "ranks" ->
                        checkAll(
                                operand,
                                "rank",
                                ranks,
                                operand.value().as(IdSet::parse).stream().mapToObj(Long::toString));
                    case "properties" -> checkProperty(operand);
                    default -> checkConstraint(operand);
                }
            }
        }
    }

    /** Stops at the first unknown name, since a range may be of any length. */
    private static void checkAll(Node operand, String noun, Set<String> known, Stream<String> names) {
        names.filter(name -> !known.contains(name))
                .findFirst()
                .ifPresent(name -> operand.warn(Rule.UNKNOWN_NAME, "the machine has no " + noun + " " + quote(name)));
    }

    private void checkProperty(Node operand) {
        String name = operand.value().asString().replaceFirst("^\\^", "");
        if (!properties.contains(name)) {
            operand.warn(
                    Rule.UNKNOWN_NAME,
                    "no node of the machine has the property " + quote(name) + Suggestions.hint(name, properties));
        }
    }
}
