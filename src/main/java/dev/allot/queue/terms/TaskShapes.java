package dev.allot.queue.terms;

import static java.util.Objects.requireNonNullElse;

import dev.allot.site.machine.NodeCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Spells the shape that comes nearest to a {@link TaskRequest}: tasks anywhere, or spread evenly over nodes. */
public final class TaskShapes {
    /** Stands for the nodes of a machine that is not known. */
    private static final NodeCounts.Build BOUNDLESS = new NodeCounts.Build(0, 1 << 24, 1, 1L << 47, 1 << 24, "", 1);

    private TaskShapes() {}

    /** Takes how many nodes of each build the job may use. */
    public static String of(TaskRequest request, Map<NodeCounts.Build, Integer> census) {
        NodeCounts.Build model = census.keySet().stream()
                .sorted(Comparator.comparingInt(request::offerWhenIdle))
                .filter(build -> spreadsOver(request, build, census))
                .findFirst()
                .orElse(null);
        boolean bindsNodes = request.exclusive()
                || request.memory().perNode() > 0
                || request.gpus().perNode() > 0;
        boolean flexible = request.minNodes() == 1 && request.maxNodes() > 1 && request.tasksPerNode() == 0;
        NodeCounts.Build largest = census.keySet().stream()
                .max(Comparator.comparingInt(request::offerWhenIdle).thenComparingInt(NodeCounts.Build::cpus))
                .orElse(BOUNDLESS);
        if ((flexible && !bindsNodes)
                || (model == null && request.tasksPerNode() == 0 && fitsUnevenly(request, census))) {
            return anywhere(request, largest);
        }
        NodeCounts.Build build = requireNonNullElse(model, largest);
        long nodes = nodesLike(request, build);
        long mostTasks = (request.tasks() + nodes - 1) / nodes;
        int cores = request.coresOn(build, mostTasks);
        long memory = request.memoryOn(build, cores);
        if (request.exclusive()) {
            boolean anyServes = census.keySet().stream().allMatch(each -> request.offerWhenIdle(each) >= mostTasks);
            return "slot=" + nodes + "/node"
                    + (anyServes ? "" : "/" + leaves(cores, request.gpusFor(mostTasks), memory));
        }
        boolean byCores = request.cpusPerTask() == 1
                && request.coresOn(build, 2) == 2
                && request.gpus().perTask() == 0;
        return spread(nodes, byCores ? request.tasks() : nodes * cores, nodes * request.gpusFor(mostTasks), memory);
    }

    /** Returns cores and GPUs on exactly this many nodes, with so many MiB on each. */
    public static String spread(long nodes, long cores, long gpus, long memory) {
        // The first nodes take the remainders, which makes up to three groups of like nodes.
        List<String> groups = new ArrayList<>();
        long first = 0;
        for (long end : new TreeSet<>(List.of(cores % nodes, gpus % nodes, nodes)).tailSet(1L)) {
            String label = first == 0 && end == nodes ? "" : "{g" + groups.size() + "}";
            groups.add("node=" + (end - first) + "/slot=1" + label + "/"
                    + leaves(Math.max(1, share(cores, nodes, first)), share(gpus, nodes, first), memory));
            first = end;
        }
        return groups.size() == 1 ? groups.get(0) : "[" + String.join(";", groups) + "]";
    }

    private static boolean spreadsOver(
            TaskRequest request, NodeCounts.Build build, Map<NodeCounts.Build, Integer> census) {
        long nodes = nodesLike(request, build);
        long mostTasks = (request.tasks() + nodes - 1) / nodes;
        return request.offerWhenIdle(build) >= mostTasks && serving(request, mostTasks, census) >= nodes;
    }

    /** Returns how many nodes can take so many tasks. */
    private static long serving(TaskRequest request, long tasks, Map<NodeCounts.Build, Integer> census) {
        return census.entrySet().stream()
                .filter(entry -> request.offerWhenIdle(entry.getKey()) >= tasks)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private static boolean fitsUnevenly(TaskRequest request, Map<NodeCounts.Build, Integer> census) {
        long room = census.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -request.offerWhenIdle(entry.getKey())))
                .flatMap(entry -> Collections.nCopies(entry.getValue(), entry.getKey()).stream())
                .limit(request.maxNodes())
                .mapToLong(request::offerWhenIdle)
                .sum();
        return room >= request.tasks() && serving(request, 1, census) >= request.minNodes();
    }

    private static long nodesLike(TaskRequest request, NodeCounts.Build build) {
        long each = Math.max(1, request.offerWhenIdle(build));
        return Math.min(request.maxNodes(), Math.max(request.minNodes(), (request.tasks() + each - 1) / each));
    }

    /** Tasks smaller than a core share one, and what is asked for each node is shared out among the slots. */
    private static String anywhere(TaskRequest request, NodeCounts.Build build) {
        int together = request.gpus().perTask() > 0 || request.coresOn(build, 1) > 1 || !request.inThreads()
                ? 1
                : Math.max(1, build.threads() / request.cpusPerTask());
        long slots = (request.tasks() + together - 1) / together;
        int cores = request.coresOn(build, together);
        long perNode = request.memoryOn(build, 0);
        long memory = request.memoryOn(build, cores) - perNode + perNode * request.minNodes() / slots;
        String tasks = "/" + leaves(cores, request.gpus().perTask(), memory);
        long gpus = (long) request.gpus().perNode() * request.minNodes();
        return gpus == 0 ? "slot=" + slots + tasks : "[slot=" + slots + "{c}" + tasks + ";slot=" + gpus + "{g}/gpu]";
    }

    /** Returns cores, GPUs and MiB of memory as the entries of a slot. */
    public static String leaves(long cores, long gpus, long memory) {
        String others = (gpus == 0 ? "" : ";gpu=" + gpus) + (memory == 0 ? "" : ";memory=" + memory + "{-x,unit:MiB}");
        return others.isEmpty() ? "core=" + cores : "[core=" + cores + others + "]";
    }

    private static long share(long total, long nodes, long node) {
        return total / nodes + (node < total % nodes ? 1 : 0);
    }
}
