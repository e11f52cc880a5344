package dev.allot.queue.terms;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A request as Slurm takes one: tasks, which may spread unevenly over nodes. No jobspec says just that.
 *
 * @param tasksPerNode 0 for as many as fit
 * @param inThreads whether a CPU is a thread, and not a core
 * @param memory in MiB; if there is none, a queue's default holds
 * @param exclusive whether it takes its nodes whole
 */
public record TaskRequest(
        int minNodes,
        int maxNodes,
        long tasks,
        int cpusPerTask,
        int tasksPerNode,
        boolean inThreads,
        Memory memory,
        List<Devices> devices,
        boolean exclusive,
        Grouping grouping) {
    /** Stands for any number of nodes. */
    public static final int ANY = Integer.MAX_VALUE;

    public static final TaskRequest ONE_CORE =
            new TaskRequest(1, 1, 1, 1, 1, false, Memory.NONE, List.of(), false, Grouping.NONE);

    /** Memory for each CPU that is given, and for each node. */
    public record Memory(long perCpu, long perNode) {
        public static final Memory NONE = new Memory(0, 0);
    }

    /** So much of a generic resource for each task, and for each node. */
    public record Devices(Gres gres, long perTask, long perNode) {}

    public TaskRequest with(Memory otherMemory, boolean whole) {
        return new TaskRequest(
                minNodes, maxNodes, tasks, cpusPerTask, tasksPerNode, inThreads, otherMemory, devices, whole, grouping);
    }

    /** Returns it on any of the nodes that have room. */
    public TaskRequest ungrouped() {
        return new TaskRequest(
                minNodes,
                maxNodes,
                tasks,
                cpusPerTask,
                tasksPerNode,
                inThreads,
                memory,
                devices,
                exclusive,
                new Grouping(List.of(), List.of(), 0, grouping.ownsNodes()));
    }

    /** Returns some of the tasks, on a range of nodes of their own. */
    public TaskRequest part(int leastNodes, int mostNodes, long someTasks) {
        return new TaskRequest(
                leastNodes,
                mostNodes,
                someTasks,
                cpusPerTask,
                tasksPerNode,
                inThreads,
                memory,
                devices,
                exclusive,
                Grouping.NONE);
    }

    /** Returns how many tasks a node can take that has so many threads in a core, and so much free of each kind. */
    int offer(int threads, long cores, long freeMemory, long[] freeDevices) {
        long memoryLeft = freeMemory - memory.perNode;
        if (memoryLeft < 0) {
            return 0;
        }
        int cpusInCore = inThreads ? threads : 1;
        long usable = memory.perCpu == 0 ? cores : Math.min(cores, memoryLeft / (memory.perCpu * cpusInCore));
        long offer = usable * cpusInCore / cpusPerTask;
        for (int i = 0; i < freeDevices.length; i++) {
            Devices each = devices.get(i);
            long left = freeDevices[i] - each.perNode;
            offer = left < 0 ? 0 : each.perTask == 0 ? offer : Math.min(offer, left / each.perTask);
        }
        return (int)
                (tasksPerNode == 0 ? Math.min(offer, Integer.MAX_VALUE) : offer >= tasksPerNode ? tasksPerNode : 0);
    }

    public int offerWhenIdle(Inventory.Build build) {
        return offerOn(build, build.cores());
    }

    /** Returns how many tasks an idle node can take on so many of its cores. */
    public int offerOn(Inventory.Build build, long cores) {
        long[] all = new long[devices.size()];
        for (int i = 0; i < all.length; i++) {
            all[i] = build.amount(devices.get(i).gres);
        }
        return offer(build.threads(), cores, build.memory(), all);
    }

    /** Returns the cores that so many tasks take of a node. */
    public int coresOn(Inventory.Build build, long taskCount) {
        return (int) Math.min(Integer.MAX_VALUE, (taskCount * cpusPerTask + threadsOn(build) - 1) / threadsOn(build));
    }

    /** Returns the memory that goes with so many cores of a node. */
    public long memoryOn(Inventory.Build build, int cores) {
        return memory.perNode + (long) Math.min(1e15, (double) memory.perCpu * cores * threadsOn(build));
    }

    /** Returns the generic resources that go with so many tasks on so many nodes. */
    public Map<Gres, Long> devicesFor(long taskCount, long nodes) {
        if (devices.isEmpty()) {
            return Map.of();
        }
        Map<Gres, Long> amounts = new LinkedHashMap<>();
        devices.forEach(each -> amounts.put(each.gres, each.perNode * nodes + each.perTask * taskCount));
        return amounts;
    }

    /** Returns whether more nodes would take more of anything. */
    public boolean growsWithNodes() {
        return memory.perNode > 0 || devices.stream().anyMatch(each -> each.perNode > 0);
    }

    /** Returns the least that it can be given. */
    public Tres least() {
        long cpus = tasks * cpusPerTask;
        double bytes = (double) memory.perCpu * cpus + (double) memory.perNode * minNodes;
        Map<String, Long> counts = new HashMap<>();
        devicesFor(tasks, minNodes).forEach((gres, amount) -> Tres.count(gres.name(), amount, counts));
        return new Tres(cpus, (long) Math.min(bytes, 1e15), minNodes, counts);
    }

    private int threadsOn(Inventory.Build build) {
        return inThreads ? build.threads() : 1;
    }
}
