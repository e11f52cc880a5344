package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.Partition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Gives a job's totals the form of tasks.
 *
 * <p>The idea: the totals bind. Several forms add up to them, and the command line, the request and the queue's defaults
 * only say which is likeliest. The first that the machine can hold is taken.
 */
final class TaskInference {
    private static final int MOST = 1 << 30;

    private final Partition queue;
    private final Map<Inventory.Build, Integer> census;
    private final Totals asked;
    private final Totals held;
    private final Wishes wishes;
    private final SubmitLine line;
    private final boolean inThreads;
    private final boolean taskPerCore;
    /** Whether the count of nodes is one that it was given, and not just the least that it asked for. */
    private final boolean wasPlaced;

    private final int nodes;
    private final boolean hasFixedNodes;

    /** The end of the range of nodes of a job that has yet to get them; else 0. */
    private final int mostNodes;
    /** As the command line has them; 0 unless that accounts for the CPUs asked for. */
    private final long statedTasks;

    /** How tasks lie on nodes. */
    private record Layout(int minNodes, int maxNodes, long tasks, long cpusPerTask) {
        boolean isOpen() {
            return maxNodes > minNodes;
        }

        boolean isEven() {
            return tasks == maxNodes;
        }
    }

    /** {@code census} has the nodes that the job may use. */
    TaskInference(
            JobTotals totals,
            Wishes wishes,
            SubmitLine line,
            Partition queue,
            Map<Inventory.Build, Integer> census,
            TraceContext context) {
        this.queue = queue;
        this.census = census;
        this.line = line;
        this.wishes = wishes;
        inThreads = context.processor(true) == Processor.THREAD;
        taskPerCore = context.site().jobs().taskPerCore();
        asked = totals.asked();
        held = totals.held();
        wasPlaced = totals.wasPlaced();
        nodes = capped(Math.max(1, held.nodes()));
        boolean isInParts =
                wishes.grouping().segment() > 0 || !wishes.grouping().quotas().isEmpty();
        mostNodes = !wasPlaced && line.most("nodes") > nodes ? line.most("nodes") : 0;
        hasFixedNodes =
                (line.has("nodes") && mostNodes == 0) || line.has("ntasks-per-node") || (isInParts && wasPlaced);
        long tasks = line.tasks(asked.nodes());
        boolean agrees = line.isKnown() && tasks * Math.max(1, line.count("cpus-per-task")) == asked.cpus();
        statedTasks = agrees && tasks >= asked.nodes() ? tasks : 0;
    }

    /** Returns whether the command line accounts for what was asked, so that the form is no guess. */
    boolean isStated() {
        return statedTasks > 0;
    }

    /** Returns the forms that add up to the totals, the likeliest first. There may be none. */
    Stream<TaskRequest> forms() {
        Stream<Layout> even = Stream.of(new Layout(nodes, nodes, nodes, held.cpus() / nodes))
                .filter(layout -> held.cpus() % nodes == 0 && takesWholeCores(layout.cpusPerTask));
        Stream<Layout> uneven = inTasks(nodes, nodes);
        Stream<Layout> open = inTasks(capped(Math.max(1, asked.nodes())), mostNodes > 0 ? mostNodes : TaskRequest.ANY);
        List<Stream<Layout>> order;
        if (wasPlaced && isExclusive()) {
            order = List.of(even);
        } else if (leavesNodesOpen()) {
            order = List.of(open, even, uneven);
        } else if (statedTasks > nodes && !line.has("ntasks-per-node")) {
            order = List.of(uneven, even);
        } else {
            order = wasPlaced ? List.of(even, uneven) : List.of(even, uneven, open);
        }
        return order.stream().flatMap(layouts -> layouts).flatMap(layout -> complete(layout).stream());
    }

    /** The range of a job that ran is not open: the run time is that on the nodes that it got. */
    private boolean leavesNodesOpen() {
        return held.nodes() == 0 || (!hasFixedNodes && (held.nodes() > asked.nodes() || statedTasks > held.nodes()));
    }

    /** Tasks are as large as the stated ones if that can be, and else a core each, or a GPU with its CPUs. */
    private Stream<Layout> inTasks(int minNodes, int maxNodes) {
        long threads = threads().max().orElse(1);
        long stated = statedTasks > 0 && held.cpus() % statedTasks == 0 ? held.cpus() / statedTasks : 1;
        long forEachGpu = wishes.gpus() > 0 && held.cpus() % wishes.gpus() == 0 ? held.cpus() / wishes.gpus() : 1;
        return LongStream.of(
                        stated % threads == 0 || !wasPlaced ? stated : stated * threads, threads, stated, forEachGpu, 1)
                .distinct()
                .filter(cpus -> held.cpus() % cpus == 0 && held.cpus() / cpus >= nodes)
                .filter(cpus -> takesWholeCores(cpus) || held.cpus() % threads != 0)
                .mapToObj(cpus -> new Layout(minNodes, maxNodes, held.cpus() / cpus, cpus));
    }

    /** A job's share of a node is rounded up to cores, which would be more than it held. */
    private boolean takesWholeCores(long cpus) {
        return !wasPlaced || cpus % threads().min().orElse(1) == 0;
    }

    private IntStream threads() {
        return inThreads ? census.keySet().stream().mapToInt(Inventory.Build::threads) : IntStream.empty();
    }

    /** It must have been asked for, and the totals must be those of whole nodes. */
    private boolean isExclusive() {
        boolean wanted = queue.exclusive()
                || (line.has("exclusive") && line.text("exclusive").isEmpty());
        return wanted
                && (!wasPlaced
                        || census.entrySet().stream()
                                        .filter(entry -> isWhollyHeld(entry.getKey()))
                                        .mapToLong(Map.Entry::getValue)
                                        .sum()
                                >= nodes);
    }

    private boolean isWhollyHeld(Inventory.Build build) {
        return (long) (inThreads ? build.cpus() : build.cores()) * nodes == held.cpus()
                && (long) build.gpus() * nodes >= wishes.gpus()
                && build.memory() >= held.memory() / nodes;
    }

    private Optional<TaskRequest> complete(Layout layout) {
        TaskRequest.Memory memory = memory(layout);
        List<TaskRequest.Devices> devices = new ArrayList<>();
        wishes.devices().forEach((gres, total) -> devices(gres, total, layout).ifPresent(devices::add));
        if (devices.size() < wishes.devices().size()) {
            return Optional.empty();
        }
        // What a job was given has been rounded already.
        long step =
                taskPerCore && !wasPlaced && !isExclusive() ? threads().max().orElse(1) : 1;
        return Optional.of(new TaskRequest(
                        layout.minNodes,
                        layout.maxNodes,
                        layout.tasks,
                        capped((layout.cpusPerTask + step - 1) / step * step),
                        layout.isEven() && line.has("ntasks-per-node") ? 1 : 0,
                        inThreads,
                        memory,
                        List.copyOf(devices),
                        isExclusive(),
                        wishes.grouping()))
                // What comes with each node would add up to another total on another count of them.
                .filter(request -> !(layout.isOpen() && wasPlaced && request.growsWithNodes()));
    }

    private TaskRequest.Memory memory(Layout layout) {
        if (held.memory() == 0) {
            return TaskRequest.Memory.NONE;
        }
        boolean perNode = layout.isEven()
                || line.has("mem")
                || growsWithNodes(asked.memory(), held.memory())
                || (double) queue.memoryPerNode() * nodes == held.memory()
                || (!layout.isOpen() && held.memory() % held.cpus() != 0);
        return perNode
                ? new TaskRequest.Memory(0, Math.max(1, held.memory() / nodes))
                : new TaskRequest.Memory(Math.max(1, held.memory() / held.cpus()), 0);
    }

    private Optional<TaskRequest.Devices> devices(Gres gres, long total, Layout layout) {
        long askedFor = asked.counts().getOrDefault(gres.name(), asked.count(gres.kind()));
        boolean perNode = line.has("gres")
                || line.has("gpus-per-node")
                || growsWithNodes(askedFor, total)
                || Gres.isShareOfGpu(gres.kind());
        boolean perTask = total % layout.tasks == 0 && !layout.isEven();
        if (perTask && !perNode && (layout.isOpen() || line.has("gpus-per-task") || total % nodes != 0)) {
            return Optional.of(new TaskRequest.Devices(gres, total / layout.tasks, 0));
        }
        return Optional.of(new TaskRequest.Devices(gres, 0, total / nodes)).filter(any -> total % nodes == 0);
    }

    private boolean growsWithNodes(long askedAmount, long heldAmount) {
        return held.nodes() > asked.nodes()
                && (double) heldAmount * asked.nodes() == (double) askedAmount * held.nodes();
    }

    private static int capped(long count) {
        return (int) Math.min(count, MOST);
    }
}
