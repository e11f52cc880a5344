package dev.allot.graph.io;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Hosts;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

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

    long vertexCount() {
        long count = ranks.size();
        for (Rank rank : ranks) {
            for (IdSet ids : rank.children().values()) {
                count += Math.min(ids.size(), Integer.MAX_VALUE);
            }
        }
        return count;
    }

    /** Returns a cluster of these nodes. */
    public ResourceGraph toGraph() {
        long count = vertexCount();
        GraphBuilder builder = new GraphBuilder();
        builder.reserve(count + 1, count);
        int cluster = Hosts.addCluster(builder);
        ranks.forEach(rank -> addNode(builder, cluster, rank));
        return builder.build();
    }

    void addNode(GraphBuilder builder, int parent, Rank rank) {
        int node = Hosts.addNode(builder, parent, rank.host(), rank.rank());
        builder.setProperties(node, propertiesOf(rank.rank()));
        rank.children().forEach((type, ids) -> addParts(builder, node, type, ids.stream(), rank.rank()));
    }

    static void addParts(GraphBuilder builder, int parent, String type, LongStream ids, int rank) {
        int kind = builder.kind(Hosts.checkName(type), type, "", 1);
        ids.forEach(id -> builder.addEdge(parent, builder.addVertex(kind, id, rank)));
    }

    /** Returns a new map. */
    Map<String, String> propertiesOf(int rank) {
        Map<String, String> own = new HashMap<>();
        for (Map.Entry<String, IdSet> property : properties.entrySet()) {
            if (property.getValue().contains(rank)) {
                own.put(property.getKey(), "");
            }
        }
        return own;
    }
}
