package dev.allot.match.place;

import dev.allot.calendar.Hashes;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Demand;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.state.Availability;
import dev.allot.match.state.MachineState;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** Offers an entry's places to a search in the order of a policy that sees the load, and keeps the {@link Rooms}. */
public final class LoadAwareOrder {
    private static final int MOST_KEPT = 256;

    /** Roughly what a place costs in one {@link Rooms} with all its rankings. */
    private static final int PLACE_BYTES = 160;

    private static final long MOST_BYTES = 1L << 30;

    private final MachineState machine;
    private final Topology topology;
    private final Map<List<Object>, Rooms> kept = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Integer, PlaceTree> nodesByScope = new HashMap<>();
    private final long[] medians;

    public LoadAwareOrder(MachineState machine) {
        this.machine = machine;
        topology = machine.topology;
        medians = new long[topology.graph().typeCount()];
        Arrays.fill(medians, -1);
    }

    /** Returns whether the policy has a say in where the entry goes beneath a scope. */
    public boolean orders(Need need, int scope, Availability availability) {
        return !availability.anyFitWillDo()
                && topology.hasNodeBeneath(scope)
                && !need.overlapping()
                && (!(need instanceof VertexNeed entry) || entry.isCountedByNode() || !entry.facts.isAlwaysLeaf());
    }

    /** Has the taker take so many of an entry's count. What it does not find may still lie where no node does. */
    public void place(Need need, int scope, Availability availability, long wanted, PlaceWalk.Taker taker) {
        walk(roomsOf(need, scope, availability), need, availability).fill(0, wanted, taker);
    }

    /**
     * Returns the subtree that the policy would give several entries if they were all like the most numerous; or {@link
     * Topology#TOP} if there is none, or keeping to one could change what they are granted.
     */
    public int forAll(Group entries, Availability availability) {
        Need most = entries.needs[0];
        for (Need need : entries.needs) {
            if (!need.isCountedByNode()
                    || need.overlapping()
                    || !Need.ranges(new Need[] {need}, Need.Descent.CONTESTED).isEmpty()) {
                return Topology.TOP;
            }
            most = need.count.min() > most.count.min() ? need : most;
        }
        Demand each = most.each();
        long wanted = 1;
        for (int i = 0; i < each.types.length; i++) {
            wanted = Math.max(wanted, Amounts.divideUp(entries.demand.of(each.types[i]), Math.max(1, each.amounts[i])));
        }
        int holder = walk(roomsOf(most, Topology.TOP, availability), most, availability)
                .holder(wanted);
        return Arrays.stream(entries.needs).allMatch(need -> availability.canReach(need, holder, Topology.TOP))
                ? holder
                : Topology.TOP;
    }

    private Rooms roomsOf(Need need, int scope, Availability availability) {
        if (!availability.suitsMemos(scope) || !topology.isTree()) {
            return fresh(placesOf(need, scope));
        }
        List<Object> key = List.of(need.signature(), availability.filter(), scope);
        Rooms rooms = kept.get(key);
        if (rooms == null) {
            rooms = fresh(placesOf(need, scope));
            long affordable =
                    Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 4) / PLACE_BYTES / rooms.places.count();
            if (!kept.isEmpty() && kept.size() >= Math.min(MOST_KEPT, affordable)) {
                kept.remove(kept.keySet().iterator().next());
            }
            kept.put(key, rooms);
        }
        rooms.heed(machine.calendar.reserved(), availability.end());
        return rooms;
    }

    /** Does what {@link #place} does, for a slot's homes that are wider than its zones, the lowest first. */
    public void placeAcrossZones(
            SlotNeed need, int scope, Availability availability, long wanted, PlaceWalk.Taker taker) {
        PlaceTree zones = placesOf(need, scope);
        long missing = wanted;
        for (int height = 1; height < zones.height(0) && missing > 0; height++) {
            int level = height;
            PlaceTree homes = new PlaceTree(
                    topology, scope, position -> zones.has(position) && zones.height(zones.around(position)) == level);
            missing -= walk(fresh(homes), need, availability).fill(0, missing, taker);
        }
    }

    private PlaceWalk walk(Rooms rooms, Need need, Availability availability) {
        Vacancy vacancy = new Vacancy(availability);
        rooms.catchUp(need, vacancy);
        SubtreeView view = new SubtreeView(machine, rooms, vacancy, need, this::median);
        CheckedPolicy policy = machine.rules.policy();
        return new PlaceWalk(rooms, view, lot(policy.seed(), availability), policy.placesOneAtATime());
    }

    /** The draws follow from the jobs started so far, so asking changes none. */
    private IntUnaryOperator lot(OptionalLong seed, Availability availability) {
        if (seed.isEmpty()) {
            return ties -> 0;
        }
        long state = Hashes.mix(
                Hashes.mix(Hashes.mix(1, seed.getAsLong()), machine.calendar.starts()), availability.start());
        return new SplittableRandom(state)::nextInt;
    }

    private Rooms fresh(PlaceTree places) {
        return new Rooms(places, machine.calendar.changes());
    }

    private PlaceTree placesOf(Need need, int scope) {
        return need.isCountedByNode()
                ? nodesByScope.computeIfAbsent(scope, top -> PlaceTree.of(topology, need, top))
                : PlaceTree.of(topology, need, scope);
    }

    private long median(int type) {
        if (medians[type] < 0) {
            NodeIndex nodes = topology.nodes();
            long[] amounts = new long[nodes.count()];
            Arrays.setAll(amounts, number -> topology.totals().beneath(nodes.position(number), type));
            Arrays.sort(amounts);
            medians[type] = amounts[(amounts.length - 1) / 2];
        }
        return medians[type];
    }
}
