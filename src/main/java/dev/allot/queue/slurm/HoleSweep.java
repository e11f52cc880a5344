package dev.allot.queue.slurm;

import dev.allot.queue.choice.NodeChoice;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Finds when and where a request first fits in a plan, in one sweep over the holes. It only moves forward in time, and is
 * good until the plan changes. */
final class HoleSweep {
    private static final long NEVER = Long.MAX_VALUE;

    private final NodePlan plan;
    private final TaskRequest request;
    private final NodeSet allowed;
    private final long duration;
    private final List<Stake> stakes = new ArrayList<>();
    private final Queue<Stake> changing = new PriorityQueue<>();
    private final int version;
    private int next;
    private int nodes;
    private long tasks;

    /** A start, the nodes chosen, and the holes that they lie in. */
    record Opening(long start, BitSet nodes, List<Hole> holes) {}

    /** What a hole offers at the time that the sweep has reached, and when that next changes. */
    private static final class Stake implements Comparable<Stake> {
        private final Hole hole;
        private final int nodes;
        private int tasks;
        private long changesAt;

        Stake(Hole hole, int nodes) {
            this.hole = hole;
            this.nodes = nodes;
        }

        @Override
        public int compareTo(Stake other) {
            return Long.compare(changesAt, other.changesAt);
        }
    }

    HoleSweep(NodePlan plan, TaskRequest request, NodeSet allowed, long duration) {
        this.plan = plan;
        this.request = request;
        this.allowed = allowed;
        this.duration = duration;
        version = plan.version();
    }

    boolean isCurrent() {
        return version == plan.version();
    }

    /** Returns the first opening from a time on, or null if none starts within the plan's horizon. */
    @Nullable
    Opening earliest(long from, NodeChoice choice, boolean leastLoaded) {
        for (long time = soonest(from); time != NEVER; time = soonest(nextChange())) {
            Opening opening = choose(time, choice, leastLoaded);
            if (opening != null) {
                return opening;
            }
        }
        return null;
    }

    /** Sweeps on to the first time at which enough nodes offer enough tasks; {@link Long#MAX_VALUE} past the horizon. */
    long soonest(long from) {
        for (long time = from; time <= plan.horizon; time = nextChange()) {
            for (; next < plan.holes.size() && plan.holes.get(next).from() <= time; next++) {
                enter(plan.holes.get(next), time);
            }
            while (!changing.isEmpty() && changing.element().changesAt <= time) {
                measure(changing.remove(), time);
            }
            if (nodes >= request.minNodes() && tasks >= request.tasks()) {
                return time;
            }
        }
        return NEVER;
    }

    private long nextChange() {
        List<Hole> holes = plan.holes;
        while (next < holes.size() && holes.get(next).to() - holes.get(next).from() < duration) {
            next++;
        }
        return Math.min(
                next < holes.size() ? holes.get(next).from() : NEVER,
                changing.isEmpty() ? NEVER : changing.element().changesAt);
    }

    private void enter(Hole hole, long time) {
        int count = hole.holds(time, duration) ? allowed.count(hole.first(), hole.end()) : 0;
        if (count > 0) {
            Stake stake = new Stake(hole, count);
            stakes.add(stake);
            measure(stake, time);
        }
    }

    private void measure(Stake stake, long time) {
        Hole hole = stake.hole;
        boolean open = hole.holds(time, duration);
        int offer = open ? hole.tenancy().offer(request, time, plan.now) : 0;
        nodes += (Integer.signum(offer) - Integer.signum(stake.tasks)) * stake.nodes;
        tasks += (long) (offer - stake.tasks) * stake.nodes;
        stake.tasks = offer;
        stake.changesAt = Math.min(
                hole.tenancy().nextEnd(time, plan.now),
                hole.to() == Hole.ENDLESS ? Hole.ENDLESS : hole.to() - duration + 1);
        if (open && stake.changesAt <= plan.horizon) {
            changing.add(stake);
        }
    }

    private @Nullable Opening choose(long time, NodeChoice choice, boolean leastLoaded) {
        stakes.sort((a, b) -> Integer.compare(a.hole.first(), b.hole.first()));
        List<Offer> offers = new ArrayList<>();
        for (Stake stake : stakes) {
            if (stake.tasks > 0) {
                allowed.addOffers(stake.hole.first(), stake.hole.end(), stake.tasks, offers);
            }
        }
        List<Offer> chosen = choice.choose(offers, request, leastLoaded);
        if (chosen == null) {
            return null;
        }
        BitSet taken = new BitSet();
        chosen.forEach(offer -> taken.set(offer.first(), offer.end()));
        List<Hole> holes = new ArrayList<>();
        for (int i = 0, node = taken.nextSetBit(0); node >= 0; i++) {
            Stake stake = stakes.get(i);
            if (stake.tasks > 0 && node < stake.hole.end()) {
                holes.add(stake.hole);
                node = taken.nextSetBit(stake.hole.end());
            }
        }
        return new Opening(time, taken, holes);
    }
}
