package dev.allot.graph.io.hwloc;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.Vertex;
import dev.allot.graph.io.common.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the vertices inside a node, in one of two shapes.
 *
 * <p>Fluxion's shape mirrors hwloc: every object is a vertex, and a NUMA node is a leaf. The default shape has what jobs
 * ask for: a NUMA domain contains its cores, and memory and disks are pools with units.
 */
final class NodeShaper {
    /** What an allowlist may name. */
    static final List<String> TYPES = List.of(
            "node",
            "socket",
            "group",
            "numanode",
            "L1cache",
            "L2cache",
            "L3cache",
            "core",
            "pu",
            "gpu",
            "memory",
            "storage");

    private static final Set<String> DEFAULT_TYPES =
            Set.of("node", "socket", "numanode", "core", "gpu", "memory", "storage");

    private final HwlocTree topology;
    private final Set<String> allowlist;
    private final boolean fluxion;
    private final Problems problems;
    private final Map<HwlocObject, Integer> gpuIds;
    private final List<NodeTemplate.Part> parts = new ArrayList<>();
    private int nextDisk;
    private int nextCore;

    NodeShaper(HwlocTree topology, Set<String> allowlist, boolean fluxion, Problems problems) {
        this.problems = problems;
        this.topology = topology;
        this.allowlist = allowlist;
        this.fluxion = fluxion;
        gpuIds = Gpus.identify(topology, fluxion);
    }

    boolean allows(String type) {
        return allowlist.isEmpty() ? fluxion || DEFAULT_TYPES.contains(type) : allowlist.contains(type);
    }

    /** Returns the vertices, parents first. */
    List<NodeTemplate.Part> parts() {
        if (!fluxion) {
            topology.machine.walk(object -> object.memory.removeIf(NodeShaper::isGpuMemory));
            topology.machine.walk(NodeShaper::foldIntoSocket);
            nextCore = topology.machine.count(HwlocObject.CORE);
            giveCores(topology.machine);
        }
        visit(topology.machine, NodeTemplate.Part.IN_NODE, topology.machine);
        return parts;
    }

    /** Linux shows some GPUs' memory as NUMA nodes. The other kinds, such as HBM, NVM and CXL-DRAM, are the host's. */
    private static boolean isGpuMemory(HwlocObject numa) {
        return numa.subtype().endsWith("GPUMemory");
    }

    /** hwloc promises only PUs. One that is in no core is a core itself. */
    private void giveCores(HwlocObject parent) {
        for (int i = 0; i < parent.normal.size() && !parent.is(HwlocObject.CORE); i++) {
            HwlocObject child = parent.normal.get(i);
            if (child.is(HwlocObject.PU)) {
                HwlocObject core = new HwlocObject(HwlocObject.CORE, child.element);
                core.logicalIndex = nextCore++;
                core.normal.add(child);
                parent.normal.set(i, core);
            } else {
                giveCores(child);
            }
        }
    }

    /** What hangs from a group around just one socket belongs to that socket. */
    private static void foldIntoSocket(HwlocObject group) {
        if (group.is(HwlocObject.GROUP)
                && group.normal.size() == 1
                && group.normal.get(0).is(HwlocObject.PACKAGE)) {
            HwlocObject socket = group.normal.get(0);
            socket.memory.addAll(group.memory);
            socket.io.addAll(group.io);
            group.memory.clear();
            group.io.clear();
        }
    }

    /** Adds an object's vertices beneath {@code parent}; {@code whole} is the socket or machine around it. */
    private void visit(HwlocObject object, int parent, HwlocObject whole) {
        int inner = object.lacksProcessors && !fluxion ? parent : addOwnVertex(object, parent);
        HwlocObject around = object.is(HwlocObject.PACKAGE) ? object : whole;
        if (!fluxion && isNumaDomain(object, around)) {
            inner = add(inner, "numanode", Vertex.of("numanode", object.memory.get(0).logicalIndex));
        }
        for (HwlocObject child : object.children()) {
            visit(child, inner, around);
        }
    }

    /** A domain is the lowest object that memory hangs from. Unless asked for, it must divide its socket to count. */
    private boolean isNumaDomain(HwlocObject object, HwlocObject whole) {
        if (object.memory.isEmpty() || hasMemoryBelow(object)) {
            return false;
        }
        int cores = object.count(HwlocObject.CORE);
        return cores > 0 && (!allowlist.isEmpty() || cores < whole.count(HwlocObject.CORE));
    }

    private static boolean hasMemoryBelow(HwlocObject object) {
        for (HwlocObject child : object.normal) {
            if ((!child.memory.isEmpty() && !child.normal.isEmpty()) || hasMemoryBelow(child)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the new part, or {@code parent} if the object makes none. */
    private int addOwnVertex(HwlocObject object, int parent) {
        int index = object.logicalIndex;
        return switch (object.type) {
            case HwlocObject.PACKAGE -> add(parent, "socket", Vertex.of("socket", index));
            case HwlocObject.GROUP, HwlocObject.CORE, HwlocObject.PU -> {
                String type = object.type.toLowerCase(Locale.ROOT);
                yield add(parent, type, Vertex.of(type, index));
            }
            case "L1Cache", "L2Cache", "L3Cache" -> {
                String level = object.type.substring(0, 2) + "cache";
                Vertex cache = Vertex.of("cache", index).withBasename(level);
                yield add(parent, level, pool(object, cache, object.number("cache_size") / 1024, "KiB"));
            }
            case HwlocObject.NUMA ->
                fluxion ? add(parent, "numanode", Vertex.of("numanode", index)) : addMemory(object, parent);
            case HwlocObject.OS_DEVICE -> addDevice(new Device(object, topology.version), parent);
            default -> parent;
        };
    }

    private int addMemory(HwlocObject numa, int parent) {
        long size = numa.number("local_memory") >> 30;
        if (size == 0 && numa.number("local_memory") > 0 && allows("memory")) {
            problems.warn(numa.element.location(), "this NUMA node's memory is left out: it is under 1 GiB");
        }
        return size == 0
                ? parent
                : add(parent, "memory", pool(numa, Vertex.of("memory", numa.logicalIndex), size, "GiB"));
    }

    private int addDevice(Device device, int parent) {
        HwlocObject object = device.object();
        Integer gpu = gpuIds.get(object);
        if (gpu != null) {
            return add(parent, "gpu", Vertex.of("gpu", gpu));
        }
        if (!allows("storage") || !(fluxion ? device.isBlockDevice() : device.isDisk())) {
            return parent;
        }
        // Fluxion takes hwloc's KiB for kB.
        long gigabytes = device.kibibytes() * (fluxion ? 1000 : 1024) / 1_000_000_000;
        if ((fluxion ? device.kibibytes() : gigabytes) == 0) {
            if (!fluxion && object.info("Size").isEmpty()) {
                problems.warn(object.element.location(), "the disk " + device.name() + " is left out: it has no Size");
            }
            return parent;
        }
        Vertex disk = pool(object, Vertex.of("storage", fluxion ? object.logicalIndex : nextDisk++), gigabytes, "GB");
        String linuxId = object.info("LinuxDeviceID");
        if (fluxion) {
            disk = disk.withProperty("LinuxDeviceID", linuxId.isEmpty() ? "-1" : linuxId);
        }
        return add(parent, "storage", disk);
    }

    private Vertex pool(HwlocObject object, Vertex vertex, long size, String unit) {
        if (size >= GraphBuilder.SIZE_LIMIT) {
            throw object.element.fault("a size must be below 2^48 " + unit + ", not " + size);
        }
        return vertex.withSize(size, fluxion ? "" : unit);
    }

    private int add(int parent, String allowedAs, Vertex vertex) {
        if (!allows(allowedAs)) {
            return parent;
        }
        parts.add(new NodeTemplate.Part(parent, vertex));
        return parts.size() - 1;
    }
}
