package dev.allot.find;

import dev.allot.calendar.Booking;
import dev.allot.emit.write.Listing;
import dev.allot.graph.index.Topology;
import dev.allot.match.rules.PruneFilters;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The vertices that meet a {@code find} expression, and their ancestors. As in Fluxion, all print as exclusive. */
public final class Findings implements Listing {
    private final Topology topology;
    private final Criteria criteria;
    private final PruneFilters filters;
    private final Map<Integer, List<String>> countedTypes = new HashMap<>();

    /** What {@code agfilter=true} shows; null without it. */
    private final @Nullable Usage usage;

    public Findings(String expression, Census census, PruneFilters filters) {
        this.filters = filters;
        topology = census.topology();
        criteria = new Criteria(expression, census);
        if (!criteria.counts) {
            usage = null;
        } else {
            usage = criteria.job == 0 ? census.usage(Booking::isRunning) : census.usage(criteria.job);
        }
    }

    @Override
    public void walk(Visitor visitor) {
        visit(visitor, Topology.ROOT, 1, new BitSet());
    }

    private boolean visit(Visitor visitor, int position, int depth, BitSet seen) {
        seen.set(topology.vertex(position));
        boolean found = false;
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            found |= !seen.get(topology.vertex(child)) && visit(visitor, child, depth + 1, seen);
        }
        found = (found || criteria.test.test(position)) && (usage == null || hasCounts(position, usage));
        if (found) {
            visitor.vertex(position, depth, topology.size(position), true, false);
        }
        return found;
    }

    private boolean hasCounts(int position, Usage shown) {
        return topology.row(position) >= 0
                && !countedAt(position).isEmpty()
                && (criteria.job == 0 || shown.counts(position));
    }

    private List<String> countedAt(int position) {
        return countedTypes.computeIfAbsent(
                topology.type(position),
                type -> filters.countedAt(topology.graph().typeName(type), topology));
    }

    @Override
    public Map<String, Map<String, String>> annotations(int position) {
        if (usage == null) {
            return Map.of();
        }
        Map<String, String> counts = new TreeMap<>();
        for (String name : countedAt(position)) {
            int type = topology.graph().typeNamed(name);
            counts.put(
                    name,
                    "used:" + usage.beneath(position, type) + ", total:"
                            + topology.totals().beneath(position, type));
        }
        return Map.of("agfilter", counts);
    }
}
