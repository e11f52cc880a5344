package dev.allot.find;

import dev.allot.calendar.Booking;
import dev.allot.emit.Format;
import dev.allot.emit.write.Listing;
import dev.allot.graph.index.Topology;
import dev.allot.match.rules.PruneFilters;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The vertices that meet a {@code find} expression, and their ancestors. All but shares of pools print as exclusive. */
public final class Findings implements Listing {
    private static final Set<Format> R_FORMATS =
            EnumSet.of(Format.RLITE, Format.RV1, Format.RV1_NOSCHED, Format.RV1_SHORTHAND);

    private final Topology topology;
    private final Criteria criteria;
    private final PruneFilters filters;
    private final Map<Integer, List<String>> countedTypes = new HashMap<>();

    /** What {@code agfilter=true} shows; null without it. */
    private final @Nullable Usage usage;

    private final boolean keepsBareNodes;
    private final boolean showsFeeds;
    private final Map<Integer, Long> shares;

    /** Fluxion prints every pool whole, and in R only the cores and GPUs that themselves meet the expression. */
    public Findings(String expression, Census census, PruneFilters filters, Format format, boolean asFluxion) {
        this.filters = filters;
        topology = census.topology();
        boolean isFullR = !asFluxion && R_FORMATS.contains(format);
        criteria = new Criteria(expression, census.graph(), census, isFullR);
        keepsBareNodes = isFullR && !criteria.asksForState;
        showsFeeds = !asFluxion;
        shares = asFluxion || criteria.holders == null ? Map.of() : census.shares(criteria.holders);
        if (!criteria.counts) {
            usage = null;
        } else {
            usage = criteria.job == 0 ? census.usage(Booking::isRunning) : census.usage(criteria.job);
        }
    }

    /** Returns whether R lists a node of which no core or GPU was found. One with only memory left is not free. */
    public boolean keepsBareNodes() {
        return keepsBareNodes;
    }

    @Override
    public void walk(Visitor visitor) {
        visit(visitor, Topology.ROOT, 1, new BitSet());
    }

    private boolean visit(Visitor visitor, int position, int depth, BitSet seen) {
        seen.set(topology.vertex(position));
        boolean found = false;
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            found |= !seen.get(topology.vertex(child))
                    && (showsFeeds || !topology.isFeed(child))
                    && visit(visitor, child, depth + 1, seen);
        }
        found = (found || criteria.test.test(position)) && (usage == null || hasCounts(position, usage));
        if (found) {
            long size = topology.size(position);
            long share = topology.isPool(position) ? shares.getOrDefault(topology.vertex(position), size) : size;
            visitor.vertex(position, depth, share, share == size, false);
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
