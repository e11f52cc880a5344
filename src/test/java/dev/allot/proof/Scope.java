package dev.allot.proof;

import dev.allot.jobspec.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where the entries of one list may be placed: rules 2 and 3.
 *
 * @param parent the part of the entry above, or the home of the slot above
 * @param parts those that the entries may name
 */
record Scope(Part parent, List<Part> parts, boolean inSlot, boolean exact) {
    static Scope everywhere(Machine machine, Options options) {
        return new Scope(machine.top, machine.parts(), false, options.exactLevels());
    }

    /** Returns the scope of the {@code with} of an entry that was given this part. */
    Scope beneath(Part part) {
        return new Scope(part, exact ? part.children : List.copyOf(part.beneath()), inSlot, exact);
    }

    /** Returns every scope that one instance of a slot might have. Tight homes are only a preference. */
    List<Scope> homesOf(Resource slot) {
        Set<String> types = memberTypes(slot);
        List<Part> below = new ArrayList<>(List.of(parent));
        below.addAll(parent.beneath());
        if (exact) {
            return below.stream()
                    .filter(home -> hasAll(home.children, types))
                    .map(home -> new Scope(home, home.children, true, true))
                    .toList();
        }
        if (parent.node() != null) {
            return List.of(home(parent, parent.node()));
        }
        List<Scope> homes = new ArrayList<>();
        for (Part part : below) {
            if (part.isNode()) {
                homes.add(home(part, part));
            } else if (types.size() == 1 && part == parent) {
                homes.add(home(part, null));
            } else if (types.size() > 1 && part.node() == null && isLowestWithAll(part, types)) {
                homes.add(home(part, null));
                part.beneath().stream().filter(Part::isNode).forEach(node -> homes.add(home(part, node)));
            }
        }
        return homes;
    }

    /** A slot may reach inside at most one node, and no further than the slots around it. */
    private Scope home(Part home, Part node) {
        Set<Part> beneath = home.beneath();
        List<Part> reached = new ArrayList<>(parts);
        reached.removeIf(part -> !beneath.contains(part) || (part.isInsideNode() && part.node() != node));
        return new Scope(home, reached, true, false);
    }

    private static boolean isLowestWithAll(Part home, Set<String> types) {
        return hasAll(home.beneath(), types) && home.children.stream().noneMatch(c -> hasAll(c.beneath(), types));
    }

    private static boolean hasAll(Collection<Part> parts, Set<String> types) {
        return parts.stream().map(part -> part.type).toList().containsAll(types);
    }

    private static Set<String> memberTypes(Resource slot) {
        Set<String> types = new HashSet<>();
        for (Resource member : slot.with()) {
            types.addAll(member.isSlot() ? memberTypes(member) : Set.of(member.type()));
        }
        return types;
    }
}
