package dev.allot.queue.slurm;

import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * One backfill's plan: where and when nodes are not reserved.
 *
 * <p>The idea: it lists {@link Hole}s by their start, so the nodes of a running job are one entry however many they are,
 * and a search reads only up to its answer. The invariant: the holes of one node never overlap.
 */
final class NodePlan {
    final long now;

    /** The last time at which a reservation may start. */
    final long horizon;

    final List<Hole> holes = new ArrayList<>();
    private final NodeTable table;
    private final List<Reserved> reservations = new ArrayList<>();

    private int version;

    private record Reserved(BitSet nodes, long from, long to) {}

    NodePlan(NodeTable table, long now, long horizon) {
        this.table = table;
        this.now = now;
        this.horizon = horizon;
        for (int first = table.up.nextSetBit(0); first >= 0; ) {
            int end = table.up.nextClearBit(first);
            holes.addAll(tenancies(first, end, Hole.ENDLESS));
            first = table.up.nextSetBit(end);
        }
        holes.sort(null);
    }

    /** Returns a hole for each run of like nodes in a range, from when it first has room. */
    private List<Hole> tenancies(int first, int end, long to) {
        List<Hole> runs = new ArrayList<>();
        for (int from = first; from < end; from = table.endOfLike(from)) {
            long start = table.tenancy(from).firstRoom(now);
            if (start <= horizon && start < to) {
                runs.add(new Hole(start, to, from, Math.min(end, table.endOfLike(from)), table.tenancy(from)));
            }
        }
        return runs;
    }

    /** Returns a number that stays the same for as long as the holes do. */
    int version() {
        return version;
    }

    /** Keeps all jobs off some nodes that would end after {@code lastEnd} and start before {@code nextStart}. */
    void close(BitSet nodes, long lastEnd, long nextStart) {
        close(nodes, List.copyOf(holes), lastEnd, nextStart);
    }

    /** Does the same, given all the holes that it concerns. */
    void close(BitSet nodes, List<Hole> concerned, long lastEnd, long nextStart) {
        reservations.add(new Reserved(nodes, lastEnd, nextStart));
        for (Hole hole : concerned) {
            for (Hole part : hole.from() < nextStart && hole.to() > lastEnd ? takeOut(hole, nodes) : List.<Hole>of()) {
                add(part.during(part.from(), lastEnd));
                add(part.during(nextStart, part.to()));
            }
        }
    }

    /** Hears that a job has started on some nodes. */
    void started(BitSet nodes) {
        for (Hole hole : List.copyOf(holesNow())) {
            for (Hole part : takeOut(hole, nodes)) {
                tenancies(part.first(), part.end(), part.to()).forEach(this::add);
            }
        }
    }

    /** Takes the parts of a hole that lie on some nodes out of the plan. */
    private List<Hole> takeOut(Hole hole, BitSet nodes) {
        int first = nodes.nextSetBit(hole.first());
        if (first < 0 || first >= hole.end()) {
            return List.of();
        }
        version++;
        holes.remove(Collections.binarySearch(holes, hole));
        List<Hole> taken = new ArrayList<>(2);
        for (int from = hole.first(); from < hole.end(); ) {
            boolean among = nodes.get(from);
            int next = among ? nodes.nextClearBit(from) : nodes.nextSetBit(from);
            Hole part = hole.on(from, next < 0 ? hole.end() : Math.min(next, hole.end()));
            if (among) {
                taken.add(part);
            } else {
                add(part);
            }
            from = part.end();
        }
        return taken;
    }

    private void add(Hole hole) {
        if (hole.from() < hole.to() && hole.from() <= horizon) {
            holes.add(~Collections.binarySearch(holes, hole), hole);
        }
    }

    /** Returns no fewer than the nodes on which anything can start before a time. */
    int nodesOpeningBefore(long time) {
        int nodes = 0;
        for (int i = 0; i < holes.size() && holes.get(i).from() < time; i++) {
            nodes += holes.get(i).end() - holes.get(i).first();
        }
        return nodes;
    }

    private List<Hole> holesNow() {
        int count = 0;
        while (count < holes.size() && holes.get(count).from() == now) {
            count++;
        }
        return holes.subList(0, count);
    }

    /** Returns the nodes that have a core free at a start, and no reservation for so long after. */
    BitSet usable(long start, long duration) {
        BitSet nodes = new BitSet();
        for (int i = 0; i < holes.size() && holes.get(i).from() <= start; i++) {
            if (holes.get(i).holds(start, duration)) {
                nodes.set(holes.get(i).first(), holes.get(i).end());
            }
        }
        return nodes;
    }

    /** Returns the nodes that have no reservation for so long from now, whatever runs on them. */
    BitSet unreserved(long duration) {
        BitSet nodes = (BitSet) table.up.clone();
        reservations.stream().filter(each -> each.from < now + duration).forEach(each -> nodes.andNot(each.nodes));
        return nodes;
    }

    /** Returns false only if a request cannot start now. */
    boolean mayStartNow(TaskRequest request, NodeSet allowed, long duration) {
        int nodes = 0;
        long tasks = 0;
        for (int i = 0; i < holes.size() && holes.get(i).from() == now; i++) {
            Hole hole = holes.get(i);
            int count = now + duration <= hole.to() ? allowed.count(hole.first(), hole.end()) : 0;
            int offer = count == 0 ? 0 : hole.tenancy().offer(request, now, now);
            nodes += offer > 0 ? count : 0;
            tasks += (long) count * offer;
        }
        return nodes >= request.minNodes() && tasks >= request.tasks();
    }
}
