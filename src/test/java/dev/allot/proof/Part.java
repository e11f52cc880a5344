package dev.allot.proof;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A vertex of the model machine. Parts are equal only to themselves. */
final class Part {
    final String type;
    final int id;
    final String name;
    final List<Part> parents = new ArrayList<>();
    final List<Part> children = new ArrayList<>();
    final Map<String, String> properties = new TreeMap<>();
    long size = 1;
    String unit = "";
    int rank = -1;
    boolean up = true;

    /** Fixed when the part is made, whatever becomes of its first parent. */
    String path = "";

    private Set<Part> beneath;

    Part(String type, int id) {
        this.type = type;
        this.id = id;
        name = type + id;
    }

    boolean isNode() {
        return type.equals("node") || type.equals("storage_node");
    }

    boolean isPool() {
        return size > 1 || !unit.isEmpty();
    }

    /** Returns the node that this part is or lies in, or null. */
    Part node() {
        if (isNode()) {
            return this;
        }
        return parents.isEmpty() ? null : parents.get(0).node();
    }

    boolean isInsideNode() {
        return !isNode() && node() != null;
    }

    /** A part is down if it is marked so, or all its parents are down. */
    boolean isDown() {
        return !up || (!parents.isEmpty() && parents.stream().allMatch(Part::isDown));
    }

    /** The set must not be changed. */
    Set<Part> beneath() {
        if (beneath == null) {
            beneath = new LinkedHashSet<>();
            collectBeneath(part -> true, beneath);
        }
        return beneath;
    }

    /** Must be called whenever the part gains or loses a child. */
    void childrenChanged() {
        beneath = null;
        parents.forEach(Part::childrenChanged);
    }

    /** Returns what holding this part exclusively covers: itself, and all beneath it but for spared types. */
    Set<Part> cover(Set<String> spared) {
        return reach(part -> !spared.contains(part.type));
    }

    /** Returns this part, and all beneath it that some route reaches through open parts alone. */
    Set<Part> reach(Predicate<Part> isOpen) {
        Set<Part> parts = new LinkedHashSet<>();
        parts.add(this);
        collectBeneath(isOpen, parts);
        return parts;
    }

    private void collectBeneath(Predicate<Part> isOpen, Set<Part> parts) {
        for (Part child : children) {
            if (isOpen.test(child) && parts.add(child)) {
                child.collectBeneath(isOpen, parts);
            }
        }
    }

    @Override
    public String toString() {
        return path;
    }
}
