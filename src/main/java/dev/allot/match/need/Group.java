package dev.allot.match.need;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** One list of a request: entries that are all granted, split into knots that cannot compete with one another. */
public final class Group {
    static final Group EMPTY = new Group(List.of());

    /**
     * Entries whose footprints meet.
     *
     * @param contested whether the policy's first choices can be a dead end
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and read on the hot path.
    public record Knot(Need[] needs, boolean contested) {}

    public final Need[] needs;
    public final Knot[] knots;
    public final Demand demand;
    public final BitSet footprint = new BitSet();
    public final boolean contested;
    final boolean takesNodes;
    final boolean passesHolds;
    final boolean passesInPart;

    public Group(List<Need> entries) {
        needs = entries.toArray(new Need[0]);
        Demand sum = Demand.NONE;
        boolean anyTakesNodes = false;
        boolean allPass = true;
        boolean anyInPart = false;
        for (Need need : needs) {
            sum = need.addTo(sum);
            footprint.or(need.footprint);
            anyTakesNodes |= need.takesNodes;
            allPass &= need.passesHolds;
            anyInPart |= need.passesInPart;
        }
        demand = sum;
        takesNodes = anyTakesNodes;
        passesHolds = allPass;
        passesInPart = anyInPart;
        List<Knot> found = new ArrayList<>();
        List<Need> rest = new ArrayList<>(entries);
        boolean anyContested = false;
        while (!rest.isEmpty()) {
            Knot knot = pullKnot(rest);
            anyContested |= knot.contested();
            found.add(knot);
        }
        knots = found.toArray(new Knot[0]);
        contested = anyContested;
    }

    /** Returns the entries whose counts are ranges, at any depth. */
    public Stream<Need> ranges() {
        return Arrays.stream(needs)
                .flatMap(need -> Stream.concat(
                        Stream.of(need).filter(each -> !each.count.isFixed()),
                        need.groups().stream().flatMap(Group::ranges)));
    }

    /** Removes the first entry from {@code rest}, with all that compete with it however indirectly. */
    private static Knot pullKnot(List<Need> rest) {
        Need first = rest.get(0);
        BitSet reach = (BitSet) first.footprint.clone();
        for (int before = -1; before != reach.cardinality(); ) {
            before = reach.cardinality();
            for (Need need : rest) {
                if (need.footprint.intersects(reach)) {
                    reach.or(need.footprint);
                }
            }
        }
        List<Need> knot = new ArrayList<>();
        for (Need need : rest) {
            if (need == first || need.footprint.intersects(reach)) {
                knot.add(need);
            }
        }
        rest.removeAll(knot);
        return new Knot(knot.toArray(new Need[0]), knot.size() > 1 || first.overlapping);
    }
}
