package dev.allot.match.contention;

import static dev.allot.calendar.Hashes.mix;

import dev.allot.calendar.Sheet;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Feed;
import dev.allot.graph.index.Topology;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Claims;
import dev.allot.match.state.FeedLoads;
import dev.allot.match.state.Pick;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Hashes all that bears on matching one vertex in a window, so that vertices with one hash are interchangeable. */
final class VertexStates {
    private final Availability availability;
    private final BitSet typesWithIds;
    private final Topology topology;

    /** By position, a hash of the feeds that bear on it. */
    private final Map<Integer, Long> feeds = new HashMap<>();

    VertexStates(Availability availability, BitSet typesWithIds) {
        this.availability = availability;
        this.typesWithIds = typesWithIds;
        topology = availability.topology();
    }

    /** A feed of just one subtree is told from others only by what it has left, so that like subtrees stay interchangeable. */
    VertexStates(Availability availability, BitSet typesWithIds, FeedLoads loads) {
        this(availability, typesWithIds);
        for (int type = 0; type < topology.feeds().size(); type++) {
            for (Feed feed : topology.feeds().get(type).all()) {
                if (feed.subtree() >= 0) {
                    feeds.merge(feed.subtree(), mix(type + 1, loads.left(type, feed.index())), Long::sum);
                } else {
                    long own = mix(-type - 1, feed.index());
                    feed.nodes().stream()
                            .forEach(node -> feeds.merge(topology.nodes().position(node), own, Long::sum));
                }
            }
        }
    }

    Topology topology() {
        return topology;
    }

    /** Hashes what a search beneath the position can tell of where it stands. */
    long ofSurroundings(int scope) {
        int flags = (topology.isWithinNode(scope) ? 1 : 0) | (topology.isSpared(scope) ? 2 : 0);
        return mix(flags, availability.holdsOver(scope));
    }

    long of(int position) {
        Claims claims = availability.claims();
        ResourceGraph graph = availability.machine().graph();
        int vertex = topology.vertex(position);
        int type = topology.type(position);
        long load = Math.min(availability.peak(position), Sheet.WHOLE);
        long flags = (availability.isDown(position) ? 1 : 0)
                | (availability.isForbidden(position) ? 2 : 0)
                | (claims.isNamed(position) ? 4 : 0)
                | (claims.isFenced(position) ? 8 : 0)
                | (claims.isPinned(position) ? 16 : 0);
        long hash = mix(mix(type, flags), mix(graph.size(vertex), load));
        hash = mix(hash, graph.unit(vertex).hashCode());
        hash = mix(hash, typesWithIds.get(type) ? graph.id(vertex) : 0);
        // Swapping subtrees would also have to swap their routes to shared vertices.
        hash = mix(hash, topology.isTree() ? 0 : position);
        for (Pick share : claims.sharesOf(position)) {
            hash += mix(share.need().index, share.amount());
        }
        return feeds.isEmpty() ? hash : mix(hash, feeds.getOrDefault(position, 0L));
    }
}
