package dev.allot.graph.io.hwloc;

import dev.allot.graph.io.common.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** An object of a topology, with its children sorted into hwloc 2's three lists. */
final class HwlocObject {
    static final String MACHINE = "Machine";
    static final String PACKAGE = "Package";
    static final String GROUP = "Group";
    static final String NUMA = "NUMANode";
    static final String CORE = "Core";
    static final String PU = "PU";
    static final String OS_DEVICE = "OSDev";

    /** As hwloc 2 names it. */
    final String type;

    final Element element;
    final List<HwlocObject> normal = new ArrayList<>();
    final List<HwlocObject> memory = new ArrayList<>();
    final List<HwlocObject> io = new ArrayList<>();

    /** The position among objects of its level, or among all NUMA nodes or OS devices. */
    int logicalIndex;

    /** Whether hwloc keeps this object only for the memory or devices beneath it. */
    boolean lacksProcessors;

    HwlocObject(String type, Element element) {
        this.type = type;
        this.element = element;
    }

    boolean is(String otherType) {
        return type.equals(otherType);
    }

    /** Returns what the objects of one level share: the type, and for groups what made them. */
    String level() {
        return is(GROUP)
                ? type + "/" + element.attribute("type") + "/" + element.attribute("kind") + "/"
                        + element.attribute("subkind")
                : type;
    }

    /** Returns whether this or a normal descendant is of a {@link #level}. */
    boolean reaches(String level) {
        for (HwlocObject child : normal) {
            if (child.reaches(level)) {
                return true;
            }
        }
        return level().equals(level);
    }

    boolean isCache() {
        return type.startsWith("L") && type.endsWith("Cache");
    }

    /** Returns the children in hwloc's order. */
    List<HwlocObject> children() {
        List<HwlocObject> all = new ArrayList<>(normal);
        all.addAll(memory);
        all.addAll(io);
        return all;
    }

    /** Visits this object and those beneath it, parents first. */
    void walk(Consumer<HwlocObject> visitor) {
        visitor.accept(this);
        for (HwlocObject child : children()) {
            child.walk(visitor);
        }
    }

    /** Counts the objects of a type among this one and its normal descendants. */
    int count(String wanted) {
        int count = is(wanted) ? 1 : 0;
        for (HwlocObject child : normal) {
            count += child.count(wanted);
        }
        return count;
    }

    /** Returns the value of an {@code info} child, or the empty string. */
    String info(String name) {
        for (Element info : element.children("info")) {
            if (info.attribute("name").equals(name)) {
                return info.attribute("value");
            }
        }
        return "";
    }

    /** Returns the subtype, which version 1 keeps as an info, or the empty string. */
    String subtype() {
        String subtype = element.attribute("subtype");
        return subtype.isEmpty() ? info("Type") : subtype;
    }

    /** Returns a numeric attribute, or 0 if it is absent. */
    long number(String attribute) {
        String text = element.attribute(attribute);
        return text.isEmpty() ? 0 : element.number(attribute, text, 0, Long.MAX_VALUE);
    }
}
