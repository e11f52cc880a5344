package dev.allot.queue.terms;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory.Build;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds a given number of nodes that have some totals among them, by trying how many of each build to take. */
public final class NodeMix {
    private static final int MOST_STEPS = 100_000;

    private final Map<Build, Integer> census;
    private final List<Build> builds;
    private final List<Build> chosen = new ArrayList<>();
    private final List<ToLongFunction<Build>> amounts = new ArrayList<>(List.of(any -> 1, Build::cores, Build::memory));
    private int steps;

    private NodeMix(Map<Build, Integer> census) {
        this.census = census;
        builds = census.keySet().stream()
                .sorted(Comparator.comparingInt(Build::gpus)
                        .thenComparingInt(Build::cores)
                        .thenComparingLong(Build::memory)
                        .reversed())
                .toList();
    }

    /** Takes how many nodes there are of each build, and returns those found, the largest first; or none. */
    public static List<Build> holding(
            long nodes, long cores, Map<Gres, Long> devices, long memory, Map<Build, Integer> census) {
        NodeMix search = new NodeMix(census);
        devices.keySet().forEach(gres -> search.amounts.add(build -> build.amount(gres)));
        long[] wanted = LongStream.concat(
                        LongStream.of(nodes, cores, memory),
                        devices.values().stream().mapToLong(amount -> amount))
                .toArray();
        return search.from(0, wanted) ? search.chosen : List.of();
    }

    /** Takes what is still wanted of each amount, of which the first is nodes. */
    private boolean from(int next, long[] wanted) {
        long nodes = wanted[0];
        if (IntStream.range(0, wanted.length).anyMatch(i -> most(next, nodes, amounts.get(i)) < wanted[i])) {
            return false;
        }
        if (nodes == 0) {
            return true;
        }
        Build build = builds.get(next);
        for (long n = Math.min(nodes, census.getOrDefault(build, 0)); n >= 0 && steps++ < MOST_STEPS; n--) {
            long taken = n;
            if (from(
                    next + 1,
                    IntStream.range(0, wanted.length)
                            .mapToLong(i -> wanted[i] - taken * amounts.get(i).applyAsLong(build))
                            .toArray())) {
                chosen.addAll(0, Collections.nCopies((int) n, build));
                return true;
            }
        }
        return false;
    }

    /** Returns the most that so many nodes of the builds from one on can have. */
    private long most(int next, long nodes, ToLongFunction<Build> amount) {
        long total = 0;
        long left = nodes;
        for (Build build : builds.subList(next, builds.size()).stream()
                .sorted(Comparator.comparingLong(amount).reversed())
                .toList()) {
            long taken = Math.min(left, census.getOrDefault(build, 0));
            total += taken * amount.applyAsLong(build);
            left -= taken;
        }
        return total;
    }
}
