package dev.allot.sim.whatif;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Feed;
import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.notation.InputException;
import java.util.Map;

/** What resizing does to the other subsystems, such as power. */
final class ResizedFeeds {
    private ResizedFeeds() {}

    /** Gives the outermost feeds of a type a new total, and changes those of every other level in proportion. */
    static void scale(Topology topology, Feeds feeds, long total, GraphBuilder builder) {
        if (total == 0 || feeds.total() == 0) {
            throw new InputException("that leaves nothing to draw on");
        }
        double factor = (double) total / feeds.total();
        for (Feed feed : feeds.all()) {
            double wanted = 0;
            double given = 0;
            for (int pool : feed.pools()) {
                wanted += factor * topology.size(pool) * feeds.grainsOf(pool);
                long size = Math.max(0, Math.round((wanted - given) / feeds.grainsOf(pool)));
                builder.setSize(topology.vertex(pool), size);
                given += (double) size * feeds.grainsOf(pool);
            }
            if (Math.abs(given - wanted) > Math.max(1, wanted / 100)) {
                throw new InputException(
                        feed.name() + " cannot change by that share in its unit; give the graph a finer one");
            }
        }
    }

    /** Has copies of vertices fed as their originals are, and gives them pools like those of their own. */
    static void feedCopies(Topology topology, Map<Integer, Integer> copies, GraphBuilder builder) {
        ResourceGraph old = topology.graph();
        copies.forEach((original, copy) -> {
            for (int i = 0; i < old.parentCount(original); i++) {
                int edge = old.parentEdge(original, i);
                if (!old.edgeSubsystem(edge).equals(ResourceGraph.CONTAINMENT)) {
                    builder.addEdge(
                            copies.getOrDefault(old.edgeSource(edge), old.edgeSource(edge)),
                            copy,
                            old.edgeSubsystem(edge));
                }
            }
            for (int i = 0; i < old.childCount(original); i++) {
                int edge = old.childEdge(original, i);
                int position = topology.positionOf(old.edgeTarget(edge));
                if (position >= 0 && topology.isFeed(position)) {
                    builder.addEdge(copy, builder.addVertex(old.vertex(old.edgeTarget(edge))), old.edgeSubsystem(edge));
                }
            }
        });
    }
}
