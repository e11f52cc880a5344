package dev.allot.queue.terms;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory.Build;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a jobspec that holds just what a {@link TaskRequest}, or some totals, add up to. A jobspec cannot leave the spread
 * over its nodes open, so that is as even as the machine allows.
 *
 * <p>A census has how many nodes of each build the job may use, and is empty if the machine is not known.
 */
public final class TaskShapes {
    /** Stands for the nodes of a machine that is not known. */
    private static final Build BOUNDLESS = new Build(0, 1 << 24, 1, 1L << 47, Map.of(Gres.GPU, 1L << 24), 1, 1);

    private TaskShapes() {}

    /** What a job gets of one node. */
    private record Portion(long cores, Map<Gres, Long> devices, long memory) {
        List<Resource> leaves() {
            return Entries.leaves(cores, devices, memory);
        }
    }

    public static Jobspec of(TaskRequest request, Map<Build, Integer> census) {
        Build largest = census.keySet().stream()
                .max(Comparator.comparingInt(request::offerWhenIdle).thenComparingInt(Build::cpus))
                .orElse(BOUNDLESS);
        boolean bindsNodes = request.exclusive() || request.growsWithNodes();
        if (request.minNodes() == 1 && request.maxNodes() > 1 && request.tasksPerNode() == 0 && !bindsNodes) {
            return anywhere(request, largest);
        }
        Build smallest = census.keySet().stream()
                .sorted(Comparator.comparingInt(request::offerWhenIdle))
                .filter(build -> spreadsEvenly(request, build, census))
                .findFirst()
                .orElse(null);
        Map<Portion, Long> groups = smallest == null && fits(request, census)
                ? onLargestNodes(request, census)
                : evenly(request, smallest == null ? largest : smallest);
        if (!request.exclusive()) {
            return jobspec(groups, false);
        }
        long nodes = groups.values().stream().mapToLong(count -> count).sum();
        long most = ceiling(request.tasks(), nodes);
        return census.keySet().stream().allMatch(build -> request.offerWhenIdle(build) >= most)
                ? Entries.jobspec(Entries.whole("node", nodes, Entries.LONE_SLOT, List.of()))
                : jobspec(groups, true);
    }

    /** Returns whether the request fits on these nodes when they are idle. */
    public static boolean fits(TaskRequest request, Map<Build, Integer> census) {
        List<Build> nodes = best(census, request::offerWhenIdle, request.maxNodes());
        return nodes.size() >= request.minNodes()
                && nodes.stream().mapToLong(request::offerWhenIdle).sum() >= request.tasks();
    }

    /** Returns so many cores, generic resources and MiB of memory in all, on exactly so many nodes. */
    public static Jobspec spread(
            long nodes, long cores, Map<Gres, Long> devices, long memory, Map<Build, Integer> census) {
        long allCores = Math.max(nodes, cores);
        Predicate<Build> takesEvenShare = build -> build.cores() >= ceiling(allCores, nodes)
                && devices.entrySet().stream()
                        .allMatch(each -> build.amount(each.getKey()) >= ceiling(each.getValue(), nodes))
                && build.memory() >= memory / nodes;
        List<Build> hosts = count(census, takesEvenShare) >= nodes
                ? List.of()
                : NodeMix.holding(nodes, allCores, devices, memory, census);
        Map<Portion, Long> groups = new LinkedHashMap<>();
        if (hosts.isEmpty()) {
            // The first nodes take the remainders, which makes a few groups of like nodes.
            Stream<Long> remainders = Stream.concat(Stream.of(allCores), devices.values().stream())
                    .map(total -> total % nodes);
            long next = 0;
            for (long end : Stream.concat(remainders, Stream.of(nodes)).sorted().toList()) {
                long first = next;
                Map<Gres, Long> own = new LinkedHashMap<>(devices);
                own.replaceAll((gres, total) -> share(total, nodes, first));
                groups.merge(new Portion(share(allCores, nodes, first), own, memory / nodes), end - first, Long::sum);
                next = end;
            }
            return jobspec(groups, false);
        }
        long[] coresOn = level(allCores, hosts, Build::cores);
        long[] memoryOn = level(memory - memory % nodes, hosts, Build::memory);
        Map<Gres, long[]> devicesOn = new LinkedHashMap<>();
        devices.forEach((gres, total) -> devicesOn.put(gres, level(total, hosts, build -> build.amount(gres))));
        for (int i = 0; i < hosts.size(); i++) {
            int host = i;
            Map<Gres, Long> own = new LinkedHashMap<>();
            devicesOn.forEach((gres, amounts) -> own.put(gres, amounts[host]));
            groups.merge(new Portion(coresOn[i], own, memoryOn[i]), 1L, Long::sum);
        }
        return jobspec(groups, false);
    }

    /** Tasks smaller than a core share one. */
    private static Jobspec anywhere(TaskRequest request, Build build) {
        int together = !request.devices().isEmpty() || request.coresOn(build, 1) > 1 || !request.inThreads()
                ? 1
                : Math.max(1, build.threads() / request.cpusPerTask());
        return Entries.jobspec(Entries.slot(
                ceiling(request.tasks(), together),
                Entries.LONE_SLOT,
                portion(request, build, together).leaves()));
    }

    private static boolean spreadsEvenly(TaskRequest request, Build build, Map<Build, Integer> census) {
        long nodes = nodesLike(request, build);
        long most = ceiling(request.tasks(), nodes);
        return request.offerWhenIdle(build) >= most
                && count(census, each -> request.offerWhenIdle(each) >= most) >= nodes;
    }

    private static long nodesLike(TaskRequest request, Build build) {
        long needed = ceiling(request.tasks(), Math.max(1, request.offerWhenIdle(build)));
        return Math.min(request.maxNodes(), Math.max(request.minNodes(), needed));
    }

    private static Map<Portion, Long> evenly(TaskRequest request, Build build) {
        long nodes = nodesLike(request, build);
        long each = request.tasks() / nodes;
        Map<Portion, Long> groups = new LinkedHashMap<>();
        groups.put(portion(request, build, each + 1), request.tasks() % nodes);
        groups.merge(portion(request, build, each), nodes - request.tasks() % nodes, Long::sum);
        return groups;
    }

    private static Map<Portion, Long> onLargestNodes(TaskRequest request, Map<Build, Integer> census) {
        List<Build> hosts = new ArrayList<>();
        long room = 0;
        for (Build build : best(census, request::offerWhenIdle, request.maxNodes())) {
            if (room < request.tasks() || hosts.size() < request.minNodes()) {
                hosts.add(build);
                room += request.offerWhenIdle(build);
            }
        }
        long[] tasks = level(request.tasks(), hosts, request::offerWhenIdle);
        Map<Portion, Long> groups = new LinkedHashMap<>();
        for (int i = 0; i < tasks.length; i++) {
            groups.merge(portion(request, hosts.get(i), tasks[i]), 1L, Long::sum);
        }
        return groups;
    }

    private static Portion portion(TaskRequest request, Build build, long tasks) {
        int cores = Math.max(1, request.coresOn(build, tasks));
        return new Portion(cores, request.devicesFor(tasks, 1), request.memoryOn(build, cores));
    }

    /** Shares out a total as evenly as the nodes have room for. Of like nodes, the first take the remainder. */
    private static long[] level(long total, List<Build> nodes, ToLongFunction<Build> room) {
        long[] rooms = nodes.stream().mapToLong(room).toArray();
        Integer[] tightestFirst = IntStream.range(0, rooms.length)
                .mapToObj(i -> rooms.length - 1 - i)
                .toArray(Integer[]::new);
        Arrays.sort(tightestFirst, Comparator.comparingLong(node -> rooms[node]));
        long left = total;
        for (int i = 0; i < rooms.length; i++) {
            int node = tightestFirst[i];
            rooms[node] = Math.min(rooms[node], left / (rooms.length - i));
            left -= rooms[node];
        }
        return rooms;
    }

    /** Returns up to so many nodes whose size is above 0, the largest first. */
    private static List<Build> best(Map<Build, Integer> census, ToLongFunction<Build> size, long most) {
        List<Build> nodes = new ArrayList<>();
        census.keySet().stream()
                .filter(build -> size.applyAsLong(build) > 0)
                .sorted(Comparator.comparingLong(size).reversed())
                .forEach(build -> nodes.addAll(Collections.nCopies(
                        (int) Math.min(census.getOrDefault(build, 0), most - nodes.size()), build)));
        return nodes;
    }

    private static long count(Map<Build, Integer> census, Predicate<Build> wanted) {
        return census.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private static Jobspec jobspec(Map<Portion, Long> groups, boolean takesNodesWhole) {
        groups.values().removeIf(count -> count == 0);
        List<Resource> entries = new ArrayList<>();
        groups.forEach((portion, count) -> {
            String label = groups.size() == 1 ? Entries.LONE_SLOT : "g" + entries.size();
            entries.add(
                    takesNodesWhole
                            ? Entries.whole("node", count, label, portion.leaves())
                            : Entries.onNodes(count, label, portion.leaves()));
        });
        return Entries.jobspec(entries);
    }

    private static long share(long total, long nodes, long node) {
        return total / nodes + (node < total % nodes ? 1 : 0);
    }

    private static long ceiling(long total, long parts) {
        return (total + parts - 1) / parts;
    }
}
