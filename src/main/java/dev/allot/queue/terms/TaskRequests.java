package dev.allot.queue.terms;

import static java.util.Objects.requireNonNullElse;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.notation.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a jobspec as tasks, where it asks only for cores, memory and GPUs from anywhere in its nodes. */
public final class TaskRequests {
    private static final long MOST = 1 << 30;

    private TaskRequests() {}

    /** What some entries add up to. */
    private record Leaves(long cores, long memory, long gpus) {}

    /** Returns null if the jobspec asks for anything more particular. */
    public static @Nullable TaskRequest of(Jobspec jobspec, Inventory machine) {
        List<Resource> entries = jobspec.resources().stream()
                .filter(entry -> !Entries.isOfLicences(entry))
                .toList();
        if (entries.size() != 1 || !isPlain(entries.get(0))) {
            return null;
        }
        Resource top = entries.get(0);
        long count = top.count().min();
        if (top.type().equals("node")) {
            return onNodes(count, top.with(), Boolean.TRUE.equals(top.exclusive()), machine);
        }
        if (!top.type().equals("slot")) {
            return null;
        }
        Resource inner = top.with().get(0);
        if (top.with().size() == 1 && inner.type().equals("node") && isPlain(inner)) {
            return onNodes(count * inner.count().min(), inner.with(), true, machine);
        }
        Leaves task = leaves(top.with(), machine);
        if (task == null || task.cores == 0 || task.memory % task.cores != 0) {
            return null;
        }
        return new TaskRequest(
                1,
                TaskRequest.ANY,
                count,
                (int) task.cores,
                0,
                false,
                new TaskRequest.Memory(task.memory / task.cores, 0),
                gpus(task.gpus, 0),
                false,
                Grouping.NONE);
    }

    private static @Nullable TaskRequest onNodes(long nodes, List<Resource> inside, boolean whole, Inventory machine) {
        Leaves each = leaves(inside, machine);
        if (each == null || nodes > MOST || (each.cores == 0 && !whole)) {
            return null;
        }
        return new TaskRequest(
                (int) nodes,
                (int) nodes,
                nodes,
                (int) Math.max(1, each.cores),
                1,
                false,
                new TaskRequest.Memory(0, each.memory),
                gpus(0, each.gpus),
                whole,
                Grouping.NONE);
    }

    private static List<TaskRequest.Devices> gpus(long perTask, long perNode) {
        return perTask + perNode == 0 ? List.of() : List.of(new TaskRequest.Devices(Gres.ANY_GPU, perTask, perNode));
    }

    private static @Nullable Leaves leaves(List<Resource> entries, Inventory machine) {
        long cores = 0;
        long memory = 0;
        long gpus = 0;
        for (Resource entry : entries) {
            Leaves own = leavesOf(entry, machine);
            if (own == null) {
                return null;
            }
            cores += own.cores;
            memory += own.memory;
            gpus += own.gpus;
        }
        return Math.max(memory, Math.max(cores, gpus)) > MOST ? null : new Leaves(cores, memory, gpus);
    }

    private static @Nullable Leaves leavesOf(Resource entry, Inventory machine) {
        long count = entry.count().min();
        if (entry.type().equals("memory")) {
            boolean isAmount =
                    Boolean.FALSE.equals(entry.exclusive()) && entry.count().isFixed() && entry.ids() == null;
            return isAmount && mebibytes(entry, machine) > 0 ? new Leaves(0, mebibytes(entry, machine), 0) : null;
        }
        Leaves inner = isPlain(entry) ? leaves(entry.with(), machine) : null;
        if (inner == null || entry.isSlot() == entry.with().isEmpty()) {
            return null;
        }
        return switch (entry.type()) {
            case "slot" -> new Leaves(count * inner.cores, count * inner.memory, count * inner.gpus);
            case "core" -> new Leaves(count, 0, 0);
            case "gpu" -> new Leaves(0, 0, count);
            default -> null;
        };
    }

    /** Returns what an entry for memory asks for, or 0 if that is in no unit of bytes. */
    static long mebibytes(Resource memory, Inventory machine) {
        String unit = requireNonNullElse(memory.unit(), machine.memoryUnit());
        boolean converts = machine.hasMemory()
                && Units.convertible(unit, "MiB")
                && memory.count().min() <= MOST;
        return converts
                ? (long) Math.ceil((double) memory.count().min() * Units.sizeOf(unit) / Units.sizeOf("MiB"))
                : 0;
    }

    private static boolean isPlain(Resource entry) {
        return entry.count().isFixed()
                && entry.count().min() <= MOST
                && entry.ids() == null
                && entry.unit() == null
                && !Boolean.FALSE.equals(entry.exclusive());
    }
}
