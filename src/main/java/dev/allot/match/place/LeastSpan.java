package dev.allot.match.place;

import dev.allot.calendar.ChangeLog;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Demand;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.state.Availability;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The fewest vertices of one level above the nodes, such as racks, that have room for a request between them. */
public final class LeastSpan {
    private final Availability availability;
    private final Topology topology;
    private final int level;
    private final int[] positions;

    /** The availability is that of the idle machine. */
    public LeastSpan(Availability availability, int level) {
        this.availability = availability;
        this.level = level;
        topology = availability.topology();
        positions = IntStream.range(1, topology.rowCount())
                .map(topology::positionOfRow)
                .filter(position -> topology.type(position) == level)
                .toArray();
    }

    /** Returns the highest of the bounds that each type's amount and each entry's room give. */
    public int of(Group request) {
        int fewest = 0;
        Demand demand = request.demand;
        for (int i = 0; i < demand.types.length; i++) {
            int type = demand.types[i];
            IntToLongFunction has =
                    position -> type == level ? 1 : topology.totals().beneath(position, type);
            fewest = Math.max(fewest, fewest(has, demand.amounts[i]));
        }
        for (Need need : request.needs) {
            fewest = Math.max(
                    fewest, availability.machine().calendar.sheets() == null || need.overlapping() ? 0 : byRoom(need));
        }
        return fewest;
    }

    private int byRoom(Need need) {
        PlaceTree places = PlaceTree.of(topology, need, Topology.TOP);
        Rooms rooms = new Rooms(places, new ChangeLog());
        rooms.catchUp(need, new Vacancy(availability));
        boolean staysInZones = need.asVertices() != null || !((SlotNeed) need).widensAcrossZones();
        return !staysInZones
                ? 0
                : fewest(
                        position -> places.has(position) ? rooms.room(places.around(position)) : 0, need.leastShares());
    }

    /** Returns 0 unless all that is needed can lie within the level. */
    private int fewest(IntToLongFunction has, long needed) {
        long[] amounts = Arrays.stream(positions).mapToLong(has).sorted().toArray();
        int count = 0;
        long missing = needed;
        while (missing > 0 && count < amounts.length) {
            missing -= amounts[amounts.length - ++count];
        }
        return missing > 0 ? 0 : count;
    }
}
