package dev.allot.graph.io;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Hosts;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The execution part of an R, version 1: ranks, their hosts and what is in them. Immutable.
 *
 * @param ranks in the order of R_lite
 * @param properties each property's ranks
 */
public record Rv1(List<Rank> ranks, Map<String, IdSet> properties) {

    /** One execution target, with the ids of each type in it, in file order. */
    public record Rank(int rank, String host, Map<String, IdSet> children) {}

    /** Copies the ranks. */
    public Rv1 {
        ranks = List.copyOf(ranks);
    }

    /** Reads an R file. Its {@code scheduling} key is ignored. */
    public static Rv1 read(Input file) {
        return FluxJson.read(file, FluxJson.Wanted.EXECUTION).execution().toRv1();
    }

    /** Reads only the ranks of an R file, which then needs no nodelist or children. */
    public static IdSet readRanks(Input file) {
        return FluxJson.read(file, FluxJson.Wanted.EXECUTION).execution().rankSet();
    }

    /** Returns a cluster of these nodes. */
    public ResourceGraph toGraph() {
        long count = ranks.size();
        for (Rank rank : ranks) {
            for (IdSet ids : rank.children().values()) {
                count += Math.min(ids.size(), Integer.MAX_VALUE);
            }
        }
        GraphBuilder builder = new GraphBuilder();
        builder.reserve(count + 1, count);
        int cluster = Hosts.addCluster(builder);
        for (Rank rank : ranks) {
            int node = Hosts.addNode(builder, cluster, rank.host(), rank.rank());
            builder.setProperties(node, propertiesOf(rank.rank()));
            for (Map.Entry<String, IdSet> child : rank.children().entrySet()) {
                int kind = builder.kind(Hosts.checkName(child.getKey()), child.getKey(), "", 1);
                child.getValue().stream()
                        .forEach(id -> builder.addEdge(node, builder.addVertex(kind, id, rank.rank())));
            }
        }
        return builder.build();
    }

    private Map<String, String> propertiesOf(int rank) {
        Map<String, String> own = new HashMap<>();
        for (Map.Entry<String, IdSet> property : properties.entrySet()) {
            if (property.getValue().contains(rank)) {
                own.put(property.getKey(), "");
            }
        }
        return own;
    }
}
