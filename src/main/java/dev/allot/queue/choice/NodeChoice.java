package dev.allot.queue.choice;

import dev.allot.inventory.Inventory;
import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among the nodes that offer room as Slurm does: the lightest, and of those the tightest run or switch. */
final class NodeChoice {
    private static final Comparator<Offer> LARGEST_FIRST = Comparator.comparingInt(offer -> -offer.tasks());

    private static final int INDEX_BITS = 27;

    private final Inventory machine;

    private final long[] weights;
    private final @Nullable SwitchChoice bySwitch;

    /** Consecutive nodes, as a half-open range of the offers. */
    private record Stretch(int from, int to, int nodes, long tasks) {}

    NodeChoice(Inventory machine, boolean placesBySwitch) {
        this.machine = machine;
        weights = machine.builds().stream()
                .mapToLong(Inventory.Build::weight)
                .distinct()
                .sorted()
                .toArray();
        bySwitch = placesBySwitch ? new SwitchChoice(machine) : null;
    }

    /** Takes offers in the order of their nodes, and returns the tasks given to each node; null if they do not suffice. */
    @Nullable
    List<Offer> choose(List<Offer> offers, TaskRequest request, boolean leastLoaded) {
        if (offers.size() == 1 && offers.get(0).nodes() == 1) {
            Gathering only = new Gathering(request);
            only.take(offers.get(0));
            return only.isDone() ? only.chosen : null;
        }
        long lightest = Long.MAX_VALUE;
        for (int i = 0; i < offers.size(); i++) {
            lightest = Math.min(lightest, machine.build(offers.get(i).first()).weight());
        }
        int first = offers.isEmpty() ? weights.length : Arrays.binarySearch(weights, lightest);
        for (int heaviest = first; heaviest < weights.length; heaviest++) {
            List<Offer> pool = weighing(offers, 0, heaviest);
            Gathering gathering = new Gathering(request);
            if (!suffices(pool, gathering)) {
                continue;
            }
            for (int tier = first; tier <= heaviest && !leastLoaded && !gathering.isOver(); tier++) {
                List<Offer> ofTier = heaviest == first ? pool : weighing(pool, tier, tier);
                if (bySwitch != null) {
                    bySwitch.gather(ofTier, gathering);
                } else {
                    gatherByStretches(ofTier, gathering);
                }
            }
            // Small nodes may have used up the number that the job may have.
            if (!gathering.isDone()) {
                gathering = new Gathering(request);
                pool.stream().sorted(LARGEST_FIRST).forEach(gathering::take);
            }
            if (gathering.isDone()) {
                return gathering.chosen;
            }
        }
        return null;
    }

    private List<Offer> weighing(List<Offer> offers, int lightest, int heaviest) {
        if (lightest == 0 && heaviest == weights.length - 1) {
            return offers;
        }
        List<Offer> some = new ArrayList<>();
        for (int i = 0; i < offers.size(); i++) {
            long weight = machine.build(offers.get(i).first()).weight();
            if (weight >= weights[lightest] && weight <= weights[heaviest]) {
                some.add(offers.get(i));
            }
        }
        return some;
    }

    private static boolean suffices(List<Offer> offers, Gathering gathering) {
        Stretch all = stretchOf(offers, 0, offers.size());
        return gathering.isMetBy(all.nodes, all.tasks);
    }

    private static Stretch stretchOf(List<Offer> offers, int from, int to) {
        int nodes = 0;
        long tasks = 0;
        for (int i = from; i < to; i++) {
            nodes += offers.get(i).nodes();
            tasks += offers.get(i).total();
        }
        return new Stretch(from, to, nodes, tasks);
    }

    /** Takes the tightest stretch that is enough; while there is none, the largest. */
    private static void gatherByStretches(List<Offer> offers, Gathering gathering) {
        List<Stretch> stretches = new ArrayList<>();
        for (int from = 0, to = 1; from < offers.size(); to++) {
            if (to == offers.size()
                    || offers.get(to).first() != offers.get(to - 1).end()) {
                stretches.add(stretchOf(offers, from, to));
                from = to;
            }
        }
        sortByMostTasks(stretches);
        for (int largest = 0; largest < stretches.size() && !gathering.isOver(); largest++) {
            int best = -1;
            for (int i = largest;
                    i < stretches.size() && gathering.isMetBy(Integer.MAX_VALUE, stretches.get(i).tasks);
                    i++) {
                Stretch next = stretches.get(i);
                best = gathering.isMetBy(next.nodes, next.tasks) && (best < 0 || next.tasks < stretches.get(best).tasks)
                        ? i
                        : best;
            }
            Collections.swap(stretches, largest, Math.max(largest, best));
            takeFrom(offers, stretches.get(largest), gathering);
        }
    }

    /** A stable sort by keys, which takes a fraction of the time that a comparator does. */
    private static void sortByMostTasks(List<Stretch> stretches) {
        Stretch[] all = stretches.toArray(new Stretch[stretches.size()]);
        long[] keys = new long[all.length];
        for (int i = 0; i < all.length; i++) {
            keys[i] = -Math.min(all[i].tasks, Long.MAX_VALUE >> INDEX_BITS) << INDEX_BITS | i;
        }
        Arrays.sort(keys);
        for (int i = 0; i < all.length; i++) {
            stretches.set(i, all[(int) keys[i] & ((1 << INDEX_BITS) - 1)]);
        }
    }

    /** If one node is enough, takes the tightest such. */
    private static void takeFrom(List<Offer> offers, Stretch stretch, Gathering gathering) {
        Offer tightest = null;
        for (int i = stretch.from; i < stretch.to; i++) {
            Offer offer = offers.get(i);
            tightest = gathering.isMetBy(1, offer.tasks()) && (tightest == null || offer.tasks() < tightest.tasks())
                    ? offer
                    : tightest;
        }
        if (tightest != null) {
            gathering.take(tightest);
        }
        for (int i = stretch.from; tightest == null && i < stretch.to; i++) {
            gathering.take(offers.get(i));
        }
    }
}
