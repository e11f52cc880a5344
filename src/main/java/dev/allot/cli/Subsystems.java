package dev.allot.cli;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.Locale;

/** Fluxion's codes for {@code -S}. The matcher descends the first subsystem of each; the others need only exist. */
final class Subsystems {
    private Subsystems() {}

    /** Returns the subsystems that a code stands for; any other word is taken as a subsystem's own name. */
    static List<String> named(String code) {
        return switch (code.toUpperCase(Locale.ROOT)) {
            case "CA" -> List.of(ResourceGraph.CONTAINMENT);
            case "IBA" -> List.of("ibnet");
            case "IBBA" -> List.of("ibnetbw");
            case "PA" -> List.of("power");
            case "PFS1BA" -> List.of("pfs1bw");
            case "VA" -> List.of("virtual1");
            case "C+IBA" -> List.of(ResourceGraph.CONTAINMENT, "ibnet");
            case "C+IBBA" -> List.of(ResourceGraph.CONTAINMENT, "ibnetbw");
            case "C+PA" -> List.of(ResourceGraph.CONTAINMENT, "power");
            case "C+PFS1BA" -> List.of(ResourceGraph.CONTAINMENT, "pfs1bw");
            case "IB+IBBA" -> List.of("ibnet", "ibnetbw");
            case "C+P+IBA" -> List.of(ResourceGraph.CONTAINMENT, "power", "ibnet");
            case "V+PFS1BA" -> List.of("virtual1", "pfs1bw");
            case "ALL" -> List.of(ResourceGraph.CONTAINMENT, "ibnet", "ibnetbw", "pfs1bw", "power");
            default -> List.of(code);
        };
    }

    static void require(ResourceGraph graph, List<String> subsystems) {
        for (String subsystem : subsystems) {
            if (graph.root(subsystem) < 0) {
                throw new InputException("-S needs the subsystem '" + subsystem + "'; the graph has "
                        + String.join(", ", graph.subsystems()));
            }
        }
    }
}
