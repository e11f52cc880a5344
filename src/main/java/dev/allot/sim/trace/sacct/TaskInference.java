package dev.allot.sim.trace.sacct;

import dev.allot.queue.terms.TaskRequest;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.Partition;
import dev.allot.site.machine.NodeCounts;
import dev.allot.site.slurm.SlurmValues;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out a job's tasks from its totals and its command line.
 *
 * <p>Under a site a job asks for what it really asked for, as far as the log shows. Without one it asks for what it was
 * given, since nothing says how the site would have rounded the rest.
 */
final class TaskInference {
    private static final int MOST = 1 << 30;

    private final TraceContext context;
    private final Partition queue;
    private final Map<NodeCounts.Build, Integer> census;
    private final Totals asked;
    private final Totals given;
    private final SubmitLine line;
    private final boolean inThreads;

    /** How tasks lie on nodes. */
    private record Layout(int minNodes, int maxNodes, long tasks, int cpusPerTask, int tasksPerNode) {
        boolean isEven() {
            return tasksPerNode > 0 || (minNodes == maxNodes && tasks == minNodes);
        }
    }

    /** {@code census} has the nodes that the job may use. */
    TaskInference(
            TraceContext context,
            Partition queue,
            Map<NodeCounts.Build, Integer> census,
            Totals asked,
            Totals given,
            SubmitLine line) {
        this.context = context;
        this.queue = queue;
        this.census = census;
        this.asked = asked;
        this.given = given;
        this.line = line;
        inThreads = context.processor(true) == Processor.THREAD;
    }

    /** Returns whether the command line accounts for the totals, so that nothing is guessed. */
    boolean isStated() {
        return stated() != null;
    }

    /** Returns null if the GPUs cannot be shared out evenly. */
    @Nullable
    TaskRequest request(String gpuType) {
        boolean exclusive = context.site().isGiven() && isExclusive();
        Layout stated = stated();
        Layout layout = stated != null ? stated : guessed(exclusive);
        TaskRequest.Gpus gpus = gpus(layout, gpuType);
        if (gpus == null && layout.minNodes != layout.maxNodes && given.nodes() > 0) {
            layout = new Layout(capped(given.nodes()), capped(given.nodes()), layout.tasks, layout.cpusPerTask, 0);
            gpus = gpus(layout, gpuType);
        }
        if (gpus == null) {
            return null;
        }
        int threads = context.site().jobs().taskPerCore() && !exclusive ? threads() : 1;
        return new TaskRequest(
                layout.minNodes,
                layout.maxNodes,
                layout.tasks,
                (layout.cpusPerTask + threads - 1) / threads * threads,
                layout.tasksPerNode,
                inThreads,
                memory(layout),
                gpus,
                exclusive);
    }

    private @Nullable Layout stated() {
        int nodes = line.count("nodes");
        int perNode = line.count("ntasks-per-node");
        int cpus = Math.max(1, line.count("cpus-per-task"));
        long least = Math.max(1, nodes > 0 ? nodes : asked.nodes());
        long tasks = line.count("ntasks") > 0 ? line.count("ntasks") : least * Math.max(1, perNode);
        if (!line.isKnown() || !context.site().isGiven() || tasks * cpus != asked.cpus() || tasks < least) {
            return null;
        }
        boolean isOpen = line.text("nodes").contains("-") || (nodes == 0 && line.has("gpus"));
        if (isOpen && given.nodes() > least) {
            // A range gets as many nodes as there are, a total of GPUs as many as it needs; the run time is for those.
            least = given.nodes();
            tasks = line.has("ntasks") ? Math.max(tasks, least) : least * Math.max(1, perNode);
        }
        int min = capped(perNode > 0 ? Math.max(least, (tasks + perNode - 1) / perNode) : least);
        boolean fixed = nodes > 0 || perNode > 0 || tasks == min;
        return new Layout(min, fixed ? min : TaskRequest.ANY, tasks, cpus, perNode);
    }

    private Layout guessed(boolean exclusive) {
        long nodes = given.nodes() > 0 ? given.nodes() : asked.nodes();
        boolean onlyRounded = given.cpus() - asked.cpus() < nodes * threads();
        long cpus = Math.max(
                nodes,
                given.cpus() == 0
                                || exclusive
                                || (inThreads && onlyRounded && context.site().isGiven())
                        ? asked.cpus()
                        : given.cpus());
        if (nodes == 0 || nodes > asked.nodes()) {
            return new Layout(capped(Math.max(1, asked.nodes())), TaskRequest.ANY, cpus, 1, 0);
        }
        long each = cpus / nodes;
        long fitting = census.entrySet().stream()
                .filter(entry ->
                        (inThreads ? entry.getKey().cpus() : entry.getKey().cores()) >= each)
                .mapToLong(Map.Entry::getValue)
                .sum();
        return cpus % nodes == 0 && (fitting >= nodes || census.isEmpty() || nodes == 1)
                ? new Layout(capped(nodes), capped(nodes), nodes, capped(each), 0)
                : new Layout(capped(nodes), capped(nodes), cpus, 1, 0);
    }

    /** A job that got whole nodes' worth of CPUs, and more than rounding to cores explains, asked for them whole. */
    private boolean isExclusive() {
        if (line.has("exclusive") && line.text("exclusive").isEmpty() && !line.isInteractive()) {
            return true;
        }
        int smallest =
                census.keySet().stream().mapToInt(NodeCounts.Build::cpus).min().orElse(1);
        long rounded = context.site().jobs().taskPerCore()
                ? asked.cpus() * threads()
                : asked.cpus() + given.nodes() * (threads() - 1);
        return !queue.exclusive()
                && given.nodes() > 0
                && given.cpus() > rounded
                && given.cpus() / given.nodes() >= smallest;
    }

    private TaskRequest.Memory memory(Layout layout) {
        if (asked.memory() == 0) {
            return TaskRequest.Memory.NONE;
        }
        if (!context.site().isGiven()) {
            long total = given.memory() > 0 ? given.memory() : asked.memory();
            return layout.maxNodes == layout.minNodes
                    ? new TaskRequest.Memory(0, ceiling(total, layout.minNodes))
                    : new TaskRequest.Memory(ceiling(total, layout.tasks * layout.cpusPerTask), 0);
        }
        long perNode = line.read("mem", SlurmValues::mebibytes).orElse(-1L);
        if (perNode >= 0) {
            return perNode == 0 ? TaskRequest.Memory.ALL : new TaskRequest.Memory(0, perNode);
        }
        boolean growsWithCpus = given.cpus() > asked.cpus() && isInProportion(asked.cpus(), given.cpus());
        boolean growsWithNodes = given.nodes() > asked.nodes() && isInProportion(asked.nodes(), given.nodes());
        boolean perCpu = line.has("mem-per-cpu")
                || (double) asked.cpus() * queue.memoryPerCpu() == asked.memory()
                || growsWithCpus
                || (!layout.isEven()
                        && !growsWithNodes
                        && asked.memory() % asked.cpus() == 0
                        && queue.memoryPerNode() == 0
                        && queue.memoryPerCpu() > 0)
                || (layout.maxNodes > layout.minNodes && given.nodes() > asked.nodes() && !growsWithNodes);
        return perCpu
                ? new TaskRequest.Memory(ceiling(asked.memory(), asked.cpus()), 0)
                : new TaskRequest.Memory(0, ceiling(asked.memory(), Math.max(1, asked.nodes())));
    }

    private boolean isInProportion(long askedCount, long givenCount) {
        return (double) given.memory() * askedCount == (double) asked.memory() * givenCount;
    }

    private TaskRequest.@Nullable Gpus gpus(Layout layout, String type) {
        long total = !context.site().isGiven() && given.gpus() > 0 ? given.gpus() : asked.gpus();
        if (total == 0) {
            return TaskRequest.Gpus.NONE;
        }
        boolean fixed = layout.minNodes == layout.maxNodes;
        boolean perNode = fixed
                || (context.site().isGiven()
                        && (line.has("gres") || line.has("gpus-per-node") || given.gpus() > total));
        long nodes = fixed && (total != asked.gpus() || asked.nodes() >= layout.minNodes || given.gpus() == total)
                ? layout.minNodes
                : Math.max(1, asked.nodes());
        if (perNode && total % nodes == 0 && !line.has("gpus-per-task")) {
            return new TaskRequest.Gpus(0, capped(total / nodes), type);
        }
        return total % layout.tasks == 0 ? new TaskRequest.Gpus(capped(total / layout.tasks), 0, type) : null;
    }

    private int threads() {
        return inThreads
                ? census.keySet().stream()
                        .mapToInt(NodeCounts.Build::threads)
                        .max()
                        .orElse(1)
                : 1;
    }

    private static long ceiling(long total, long parts) {
        return (total + Math.max(1, parts) - 1) / Math.max(1, parts);
    }

    private static int capped(long count) {
        return (int) Math.min(count, MOST);
    }
}
