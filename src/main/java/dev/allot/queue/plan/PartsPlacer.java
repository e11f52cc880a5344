package dev.allot.queue.plan;

import dev.allot.inventory.Inventory;
import dev.allot.match.need.NodeFilter;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Books the parts of one job side by side.
 *
 * <p>The idea: they are placed in turn, and mostly that works. If not, although each would fit alone, one has taken what
 * another needs. Then each part spares the nodes that later ones could use as far as it can, and the part that is left
 * without room moves ahead.
 */
final class PartsPlacer {
    /** Parts that each fit, but never side by side, would be tried for ever. */
    private static final int MOST_TIMES_TRIED = 64;

    /** There are no more orders of four parts. */
    private static final int MOST_ORDERS_TRIED = 24;

    private final Ticket job;
    private final StartRange range;
    private final BoundedPlacer bounded;
    private final Placer placer;
    private final Map<Ticket, int[]> usableNodes = new HashMap<>();
    /** The soonest that a part could have started for which there was no room. */
    private long next;

    PartsPlacer(Ticket job, StartRange range, BoundedPlacer bounded, Placer placer) {
        this.job = job;
        this.range = range;
        this.bounded = bounded;
        this.placer = placer;
    }

    /** Returns the start, or {@code UNRESERVED}. */
    long book() {
        long start = range.from();
        for (int tried = 0; tried < MOST_TIMES_TRIED && start != QueuedJob.UNRESERVED; tried++) {
            next = QueuedJob.UNRESERVED;
            if (bookInTurn(job.parts(), start, false) == null) {
                return start;
            }
            long allFit = whenEachFitsAlone(start);
            if (allFit == start && bookInSomeOrder(start)) {
                return start;
            }
            start = allFit == start ? next : allFit;
        }
        return QueuedJob.UNRESERVED;
    }

    private long whenEachFitsAlone(long start) {
        long latest = start;
        for (Ticket part : job.parts()) {
            latest = Math.max(latest, bounded.bookPart(part, range.between(start, range.until())));
            placer.releasePart(part);
        }
        return latest;
    }

    private boolean bookInSomeOrder(long start) {
        Deque<List<Ticket>> orders = new ArrayDeque<>(List.of(job.parts()));
        Set<List<Ticket>> seen = new HashSet<>(orders);
        for (int tried = 0; tried < MOST_ORDERS_TRIED && !orders.isEmpty(); tried++) {
            List<Ticket> order = orders.remove();
            Ticket stuck = bookInTurn(order, start, true);
            if (stuck == null) {
                return true;
            }
            for (int place = 0; place < order.indexOf(stuck); place++) {
                List<Ticket> other = new ArrayList<>(order);
                other.remove(stuck);
                other.add(place, stuck);
                if (seen.add(other)) {
                    orders.add(other);
                }
            }
        }
        return false;
    }

    /** Returns null if all are booked; else none is, and it returns the first for which there was no room. */
    private @Nullable Ticket bookInTurn(List<Ticket> order, long start, boolean spares) {
        for (int i = 0; i < order.size(); i++) {
            Ticket part = order.get(i);
            if (spares && i + 1 < order.size() && bookSparing(part, order.subList(i + 1, order.size()), start)) {
                continue;
            }
            long earliest = bounded.bookPart(part, range.between(start, range.until()));
            if (earliest != start) {
                next = Math.min(next, earliest);
                placer.release(job);
                return part;
            }
        }
        return null;
    }

    /** Books a part on the fewest nodes that will do, taken in order of how little the later parts need them. */
    private boolean bookSparing(Ticket part, List<Ticket> later, long start) {
        Inventory machine = placer.machine();
        double[] demand = new double[machine.count()];
        for (Ticket other : later) {
            int[] usable = usableBy(other);
            double share = (double) other.kind().least(machine).nodes() / usable.length;
            Arrays.stream(usable).forEach(node -> demand[node] += share);
        }
        List<Integer> nodes = Arrays.stream(usableBy(part))
                .boxed()
                .sorted(Comparator.comparingDouble(node -> demand[node]))
                .toList();
        int enough = nodes.size();
        for (int tooFew = 0; enough - tooFew > 1; ) {
            int middle = (tooFew + enough) / 2;
            boolean fits = bookOn(part, nodes.subList(0, middle), start);
            placer.releasePart(part);
            enough = fits ? middle : enough;
            tooFew = fits ? tooFew : middle;
        }
        return bookOn(part, nodes.subList(0, enough), start);
    }

    private boolean bookOn(Ticket part, List<Integer> nodes, long start) {
        BitSet set = new BitSet();
        nodes.forEach(set::set);
        return bounded.bookPart(part, StartRange.at(start, set)) == start;
    }

    private int[] usableBy(Ticket part) {
        Inventory machine = placer.machine();
        TaskRequest tasks = part.kind().tasks(machine);
        NodeFilter allowed = placer.request(part).filter().among(range.nodes());
        return usableNodes.computeIfAbsent(
                part,
                same -> IntStream.range(0, machine.count())
                        .filter(node -> allowed.allowsNumber(node)
                                && (tasks == null || tasks.offerWhenIdle(machine.build(node)) > 0))
                        .toArray());
    }
}
