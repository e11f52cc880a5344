package dev.allot.graph.io.hwloc;

import dev.allot.graph.io.common.Element;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads hwloc XML of version 1, 2 or 3 into the tree that hwloc 2 would show for it. */
final class HwlocTree {
    private static final Set<String> IO_TYPES = Set.of("Bridge", "PCIDev", HwlocObject.OS_DEVICE);
    private static final Set<String> IGNORED_TYPES = Set.of("Misc", "MemCache");
    private static final int MAX_CPUSET_LENGTH = 100_000;

    final HwlocObject machine;
    final int version;
    private final Element document;
    /** The processors that jobs may use; null for all. */
    private final @Nullable BigInteger allowedProcessors;
    /** The NUMA nodes that jobs may use; null for all. */
    private final @Nullable BigInteger allowedMemory;

    HwlocTree(Element document) {
        this.document = document;
        if (!document.name().equals("topology")) {
            throw document.fault("not an hwloc file: the document is <" + document.name() + ">, not <topology>");
        }
        String declared = document.attribute("version");
        version =
                declared.isEmpty() ? 1 : (int) document.number("the hwloc version", declared.split("\\.", 2)[0], 1, 3);
        List<Element> roots = document.children("object");
        if (roots.size() != 1 || !typeOf(roots.get(0)).equals(HwlocObject.MACHINE)) {
            throw document.fault("an hwloc topology must hold exactly one Machine object");
        }
        machine = new HwlocObject(HwlocObject.MACHINE, roots.get(0));
        allowedProcessors = mask(machine.element, "allowed_cpuset");
        allowedMemory = mask(machine.element, "allowed_nodeset");
        addChildren(machine, machine.element);
        dropEmpty(machine);
        Levels.mergeAndNumber(machine);
        number(HwlocObject.NUMA);
        number(HwlocObject.OS_DEVICE);
    }

    /** Returns the host name, which version 3 may keep outside the machine, or the empty string. */
    String host() {
        String host = machine.info("HostName");
        return host.isEmpty() ? new HwlocObject("", document).info("HostName") : host;
    }

    private void addChildren(HwlocObject parent, Element element) {
        for (Element child : element.children("object")) {
            HwlocObject object = new HwlocObject(typeOf(child), child);
            if (IGNORED_TYPES.contains(object.type)) {
                addChildren(parent, child);
            } else if (object.is(HwlocObject.NUMA)) {
                addNuma(parent, object);
            } else if (object.is(HwlocObject.MACHINE)) {
                throw child.fault("an hwloc topology must hold exactly one Machine object");
            } else if (isKept(object)) {
                (IO_TYPES.contains(object.type) ? parent.io : parent.normal).add(object);
                addChildren(object, child);
            }
        }
    }

    /** In version 1 a NUMA node contains its processors. Since version 2 it hangs beside them, from a group if need be. */
    private void addNuma(HwlocObject parent, HwlocObject numa) {
        HwlocObject holder = parent;
        if (version == 1 && !numa.element.attribute("cpuset").equals(parent.element.attribute("cpuset"))) {
            holder = new HwlocObject(HwlocObject.GROUP, numa.element);
            parent.normal.add(holder);
        }
        if (isAllowed(numa, allowedMemory) && !isEmpty(numa, "nodeset")) {
            holder.memory.add(numa);
        }
        addChildren(holder, numa.element);
    }

    private boolean isKept(HwlocObject object) {
        if (object.is(HwlocObject.PU)) {
            return isAllowed(object, allowedProcessors);
        }
        return !object.is(HwlocObject.OS_DEVICE) || !new Device(object, version).isDmaEngine();
    }

    private static boolean isAllowed(HwlocObject object, @Nullable BigInteger allowed) {
        long index = object.number("os_index");
        return allowed == null || (index < allowed.bitLength() && allowed.testBit((int) index));
    }

    private static boolean isEmpty(HwlocObject object, String attribute) {
        return BigInteger.ZERO.equals(mask(object.element, attribute));
    }

    private boolean allowsNoneOf(HwlocObject object) {
        BigInteger own = mask(object.element, "cpuset");
        return own != null && (allowedProcessors == null ? own : own.and(allowedProcessors)).signum() == 0;
    }

    /** Drops what has no processors, or held only ones that are not allowed. */
    private void dropEmpty(HwlocObject parent) {
        for (HwlocObject child : parent.normal) {
            dropEmpty(child);
            child.lacksProcessors = child.count(HwlocObject.PU) == 0 && allowsNoneOf(child);
        }
        parent.normal.removeIf(child -> !child.is(HwlocObject.PU)
                && child.children().isEmpty()
                && (!child.element.children("object").isEmpty() || child.lacksProcessors));
    }

    private void number(String type) {
        int[] next = {0};
        machine.walk(object -> {
            if (object.is(type)) {
                object.logicalIndex = next[0]++;
            }
        });
    }

    private static String typeOf(Element element) {
        String type = element.attribute("type");
        return switch (type) {
            case "" -> throw element.fault("an hwloc object needs a type");
            case "Socket" -> HwlocObject.PACKAGE;
            case "System" -> HwlocObject.MACHINE;
            case "Cache" ->
                "L" + element.attribute("depth")
                        + (element.attribute("cache_type").equals("2") ? "i" : "") + "Cache";
            default -> type;
        };
    }

    /** Reads a mask written as 32-bit words, highest first, such as {@code 0x0000000f,,0xffffffff}. */
    private static @Nullable BigInteger mask(Element element, String attribute) {
        String text = element.attribute(attribute);
        if (text.isEmpty() || text.contains("...")) {
            return null;
        }
        BigInteger mask = BigInteger.ZERO;
        for (String word : text.split(",", -1)) {
            if (!word.matches("((0x)?\\p{XDigit}{1,8})?") || text.length() > MAX_CPUSET_LENGTH) {
                throw element.fault(attribute + " is not a mask of 32-bit hexadecimal words");
            }
            mask = mask.shiftLeft(32).or(new BigInteger("0" + word.replace("0x", ""), 16));
        }
        return mask;
    }
}
