package dev.allot.queue.terms;

import dev.allot.inventory.Inventory;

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
        Gpus gpus,
        boolean exclusive) {
    /** Stands for any number of nodes. */
    public static final int ANY = Integer.MAX_VALUE;

    public static final TaskRequest ONE_CORE = new TaskRequest(1, 1, 1, 1, 1, false, Memory.NONE, Gpus.NONE, false);

    /** Memory for each CPU that is given, and for each node. */
    public record Memory(long perCpu, long perNode) {
        public static final Memory NONE = new Memory(0, 0);
    }

    /** GPUs for each task, and for each node, of a type that may be empty. */
    public record Gpus(int perTask, int perNode, String type) {
        public static final Gpus NONE = new Gpus(0, 0, "");
    }

    public TaskRequest with(Memory otherMemory, boolean whole) {
        return new TaskRequest(
                minNodes, maxNodes, tasks, cpusPerTask, tasksPerNode, inThreads, otherMemory, gpus, whole);
    }

    /** Returns how many tasks a node can take that has so much free, and so many threads in a core. */
    int offer(int threads, long cores, long freeMemory, long freeGpus) {
        long memoryLeft = freeMemory - memory.perNode;
        if (memoryLeft < 0 || freeGpus < gpus.perNode) {
            return 0;
        }
        int cpusInCore = inThreads ? threads : 1;
        long usable = memory.perCpu == 0 ? cores : Math.min(cores, memoryLeft / (memory.perCpu * cpusInCore));
        long offer = usable * cpusInCore / cpusPerTask;
        offer = gpus.perTask == 0 ? offer : Math.min(offer, (freeGpus - gpus.perNode) / gpus.perTask);
        return (int)
                (tasksPerNode == 0 ? Math.min(offer, Integer.MAX_VALUE) : offer >= tasksPerNode ? tasksPerNode : 0);
    }

    public int offerWhenIdle(Inventory.Build build) {
        return offer(build.threads(), build.cores(), build.memory(), build.gpus());
    }

    /** Returns the cores that so many tasks take of a node. */
    public int coresOn(Inventory.Build build, long taskCount) {
        return (int) Math.min(Integer.MAX_VALUE, (taskCount * cpusPerTask + threadsOn(build) - 1) / threadsOn(build));
    }

    /** Returns the memory that goes with so many cores of a node. */
    public long memoryOn(Inventory.Build build, int cores) {
        return memory.perNode + (long) Math.min(1e15, (double) memory.perCpu * cores * threadsOn(build));
    }

    public long gpusFor(long taskCount) {
        return gpus.perNode + gpus.perTask * taskCount;
    }

    /** Returns the least that it can be given. */
    public Tres least() {
        long cpus = tasks * cpusPerTask;
        double bytes = (double) memory.perCpu * cpus + (double) memory.perNode * minNodes;
        return new Tres(
                cpus,
                (long) Math.min(bytes, 1e15),
                minNodes,
                (long) gpus.perNode * minNodes + gpus.perTask * tasks,
                gpus.type);
    }

    private int threadsOn(Inventory.Build build) {
        return inThreads ? build.threads() : 1;
    }
}
