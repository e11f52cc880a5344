package dev.allot.match.place;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Demand;
import dev.allot.match.need.Need;
import dev.allot.match.policy.LoadAwarePolicy;
import dev.allot.match.policy.Subtree;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.MachineState;
import java.util.function.IntToLongFunction;

/** Shows a policy one place at a time, and notes for which needs it would have heard the same. */
final class SubtreeView implements Subtree {
    private final MachineState machine;
    private final Topology topology;
    private final Rooms rooms;
    private final Vacancy vacancy;
    private final Demand each;
    private final IntToLongFunction medians;
    private long needed;
    private int place;

    // Of the last rank.
    long leastNeed;
    long mostNeed;

    SubtreeView(MachineState machine, Rooms rooms, Vacancy vacancy, Need need, IntToLongFunction medians) {
        this.machine = machine;
        this.rooms = rooms;
        this.vacancy = vacancy;
        this.medians = medians;
        topology = machine.topology;
        each = need.each();
    }

    long stillNeeded() {
        return needed;
    }

    void setNeeded(long count) {
        needed = count;
    }

    /** Returns the policy's rank of a place, which is {@code PASS} only if it is not to be chosen. */
    long rank(int ranked) {
        place = ranked;
        leastNeed = 1;
        mostNeed = Long.MAX_VALUE;
        if (room() == 0 || place == 0 || (position() == Topology.ROOT && height() > 0)) {
            return LoadAwarePolicy.PASS;
        }
        long rank = machine.rules.policy().rank(this);
        return rank == LoadAwarePolicy.PASS && height() == 0 ? rank - 1 : rank;
    }

    @Override
    public ResourceGraph graph() {
        return machine.graph();
    }

    @Override
    public int vertex() {
        return topology.vertex(position());
    }

    @Override
    public int height() {
        return rooms.places.height(place);
    }

    @Override
    public long room() {
        return rooms.room(place);
    }

    @Override
    public long needed() {
        leastNeed = needed;
        mostNeed = needed;
        return needed;
    }

    @Override
    public boolean holdsRest() {
        boolean holds = room() >= needed;
        leastNeed = holds ? leastNeed : Math.max(leastNeed, room() + 1);
        mostNeed = holds ? Math.min(mostNeed, room()) : mostNeed;
        return holds;
    }

    @Override
    public long asks(String type) {
        int number = graph().typeNamed(type);
        return number < 0 ? 0 : each.of(number);
    }

    @Override
    public long free(String type) {
        int number = graph().typeNamed(type);
        return number < 0
                ? 0
                : Math.max(0, vacancy.free(position(), number) - Amounts.times(rooms.taken(place), each.of(number)));
    }

    @Override
    public long total(String type) {
        int number = graph().typeNamed(type);
        return topology.totals().beneath(position(), number)
                + (topology.type(position()) == number ? topology.size(position()) : 0);
    }

    @Override
    public long typical(String type) {
        int number = graph().typeNamed(type);
        return number < 0 ? 0 : medians.applyAsLong(number);
    }

    private int position() {
        return rooms.places.position(place);
    }
}
