package dev.allot.site.machine;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.site.Hardware;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The sets of nodes that a switch joins, where none joins them all. A job runs within one; they may overlap. */
public final class Fabrics {
    private Fabrics() {}

    /** Returns the sets by the nodes' numbers; none if a job may span the whole machine. */
    public static List<BitSet> of(Hardware hardware, Inventory machine) {
        if (!hardware.placesBySwitch()) {
            return List.of();
        }
        Set<String> tops = new LinkedHashSet<>(hardware.switches().keySet());
        hardware.switches().values().forEach(each -> each.switches().forEach(tops::remove));
        List<BitSet> fabrics = new ArrayList<>();
        BitSet unjoined = machine.select(Constraint.ALWAYS);
        for (String top : tops) {
            BitSet nodes = new BitSet();
            gather(top, hardware, machine, new HashSet<>(), nodes);
            fabrics.add(nodes);
            unjoined.andNot(nodes);
        }
        int[] rest =
                unjoined.stream().filter(node -> followsSibling(node, machine)).toArray();
        fabrics.add(unjoined);
        // A node that a study adds is joined as the one before it is.
        for (int node : rest) {
            fabrics.forEach(nodes -> nodes.set(node, nodes.get(node - 1)));
        }
        return fabrics.stream().anyMatch(nodes -> nodes.cardinality() == machine.count())
                ? List.of()
                : fabrics.stream().filter(nodes -> !nodes.isEmpty()).distinct().toList();
    }

    private static void gather(String name, Hardware hardware, Inventory machine, Set<String> seen, BitSet nodes) {
        Hardware.Switch entry = hardware.switches().get(name);
        if (entry != null && seen.add(name)) {
            nodes.or(machine.select(Constraint.hosts(entry.nodes())));
            entry.switches().forEach(below -> gather(below, hardware, machine, seen, nodes));
        }
    }

    private static boolean followsSibling(int node, Inventory machine) {
        return node > 0 && machine.parent(node) == machine.parent(node - 1);
    }
}
