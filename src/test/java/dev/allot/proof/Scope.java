package dev.allot.proof;

import dev.allot.jobspec.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Where the entries of one list may be placed: rules 2 and 3.
 *
 * @param parent the part of the entry above, or the home of the slot above
 * @param parts those that the entries may name
 * @param isOpen whether a route may lead to a part, or through it
 */
record Scope(Part parent, List<Part> parts, boolean inSlot, boolean exact, Predicate<Part> isOpen) {
    static Scope everywhere(Machine machine, Options options, Predicate<Part> isOpen) {
        return new Scope(machine.top, reached(machine.top, isOpen), false, options.exactLevels(), isOpen);
    }

    private static List<Part> reached(Part from, Predicate<Part> isOpen) {
        return from.reach(isOpen).stream().skip(1).toList();
    }

    Scope narrowedTo(Part part) {
        return new Scope(parent, List.of(part), inSlot, exact, isOpen);
    }

    Scope insideSlot() {
        return new Scope(parent, parts, true, exact, isOpen);
    }

    /** Returns the scope of the {@code with} of an entry that was given this part. */
    Scope beneath(Part part) {
        return new Scope(part, exact ? part.children : reached(part, isOpen), inSlot, exact, isOpen);
    }

    /** Returns every scope that one instance of a slot might have. Tight homes are only a preference. */
    List<Scope> homesOf(Resource slot) {
        Set<Part> below = parent.reach(isOpen);
        Set<String> ownTypes = new HashSet<>();
        slot.with().stream().filter(member -> !member.isSlot()).forEach(member -> ownTypes.add(member.type()));
        if (exact && !ownTypes.isEmpty()) {
            return below.stream()
                    .filter(home -> hasAll(home.children, ownTypes))
                    .map(home -> new Scope(home, home.children, true, true, isOpen))
                    .toList();
        }
        if (parent.node() != null) {
            return List.of(home(parent, part -> true));
        }
        List<Scope> homes = new ArrayList<>();
        below.stream().filter(Part::isNode).forEach(node -> homes.add(home(node, part -> true)));
        Set<String> types = memberTypes(slot);
        Set<String> outsideTypes = typesOutsideNodes();
        if (Collections.disjoint(types, outsideTypes)) {
            return homes;
        }
        if (types.size() == 1) {
            homes.add(home(parent, part -> !part.isInsideNode()));
            return homes;
        }
        for (Part lowest : below) {
            if (lowest.node() == null && isLowestWithAll(lowest, types)) {
                homes.addAll(outsideTypes.containsAll(ownTypes) ? List.of(home(lowest, part -> true)) : byNode(lowest));
            }
        }
        return homes;
    }

    /** A slot above the nodes takes the types that only nodes contain from one node. */
    private List<Scope> byNode(Part home) {
        Set<String> outsideTypes = typesOutsideNodes();
        return home.beneath().stream()
                .filter(Part::isNode)
                .map(node -> home(home, part -> outsideTypes.contains(part.type) || part.node() == node))
                .toList();
    }

    private Scope home(Part home, Predicate<Part> reaches) {
        return new Scope(home, reached(home, isOpen).stream().filter(reaches).toList(), true, exact, isOpen);
    }

    private Set<String> typesOutsideNodes() {
        Part top = parent;
        while (!top.parents.isEmpty()) {
            top = top.parents.get(0);
        }
        Set<String> types = new HashSet<>();
        top.beneath().stream().filter(part -> !part.isInsideNode()).forEach(part -> types.add(part.type));
        return types;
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
