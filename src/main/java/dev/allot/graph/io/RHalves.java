package dev.allot.graph.io;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.RProperties;
import dev.allot.graph.index.Subtrees;
import dev.allot.graph.index.VertexNames;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one graph of an R's {@code execution} and the JGF under its {@code scheduling}.
 *
 * <p>Flux numbers the ranks and cores of a nested instance from 0 but cannot touch the JGF, so only host names link the
 * two (RFC 20). Where they disagree in another way, the JGF stands, with a warning.
 */
final class RHalves {
    private final ResourceGraph jgf;
    private final Rv1 execution;
    private final boolean isShorthand;
    private final Consumer<String> warnings;
    private final NodeContents contents;
    private final Map<Integer, Rv1.Rank> rankOfNode = new TreeMap<>();
    private final List<Rv1.Rank> ranksWithoutNode = new ArrayList<>();

    /** Made at the first change: halves that agree cost no copy. */
    private @Nullable GraphBuilder changed;

    private RHalves(ResourceGraph jgf, Rv1 execution, boolean isShorthand, Consumer<String> warnings) {
        this.jgf = jgf;
        this.execution = execution;
        this.isShorthand = isShorthand;
        this.warnings = warnings;
        contents = new NodeContents(jgf);
    }

    /** A shorthand JGF lacks what is beneath its exclusive vertices, and gets that from {@code execution}. */
    static ResourceGraph join(ResourceGraph jgf, Rv1 execution, boolean isShorthand, Consumer<String> warnings) {
        return new RHalves(jgf, execution, isShorthand, warnings).join();
    }

    private ResourceGraph join() {
        pairByHost();
        if (!ranksWithoutNode.isEmpty() && !isShorthand) {
            warnings.accept("execution lists "
                    + Hostlist.of(ranksWithoutNode.stream().map(Rv1.Rank::host).toList())
                    + ", which scheduling lacks; only scheduling is loaded");
            return jgf;
        }
        if (isShorthand) {
            // Refuses at once an R that is too large.
            long vertices = execution.vertexCount();
            builder().reserve(vertices, vertices);
        }
        rerankOutsideNodes();
        rankOfNode.forEach(this::fit);
        if (!ranksWithoutNode.isEmpty()) {
            int root = jgf.root(ResourceGraph.CONTAINMENT);
            int holder = emptiedWithin(root, contents.beneath(root));
            ranksWithoutNode.forEach(rank -> execution.addNode(builder(), holder, rank));
        }
        return withoutUnlistedNodes(changed == null ? jgf : build(changed));
    }

    /** Brokers that share a host pair in the order of their ranks, or by equal ranks if some are gone. */
    private void pairByHost() {
        Map<String, List<Integer>> nodesOfHost = VertexNames.nodes(jgf)
                .boxed()
                .sorted(Comparator.comparingInt(jgf::rank))
                .collect(Collectors.groupingBy(jgf::name));
        Map<String, List<Rv1.Rank>> ranksOfHost = execution.ranks().stream()
                .sorted(Comparator.comparingInt(Rv1.Rank::rank))
                .collect(Collectors.groupingBy(Rv1.Rank::host, LinkedHashMap::new, Collectors.toList()));
        ranksOfHost.forEach((host, ranks) -> {
            List<Integer> nodes = nodesOfHost.getOrDefault(host, List.of());
            if (nodes.size() > ranks.size()) {
                Set<Integer> listed = ranks.stream().map(Rv1.Rank::rank).collect(Collectors.toSet());
                nodes = nodes.stream()
                        .filter(node -> listed.contains(jgf.rank(node)))
                        .toList();
            }
            for (int i = 0; i < ranks.size(); i++) {
                if (i < nodes.size()) {
                    rankOfNode.put(nodes.get(i), ranks.get(i));
                } else {
                    ranksWithoutNode.add(ranks.get(i));
                }
            }
        });
    }

    /** A disk outside the nodes may have the rank of the one that serves it. */
    private void rerankOutsideNodes() {
        Map<Integer, Integer> newRanks = new HashMap<>();
        rankOfNode.forEach((node, rank) -> newRanks.put(jgf.rank(node), rank.rank()));
        for (int v : contents.beneath(jgf.root(ResourceGraph.CONTAINMENT))) {
            rerank(v, newRanks.getOrDefault(jgf.rank(v), jgf.rank(v)));
        }
    }

    private void rerank(int v, int rank) {
        if (jgf.rank(v) >= 0 && jgf.rank(v) != rank) {
            builder().renumber(v, jgf.id(v), rank);
        }
    }

    private void fit(int node, Rv1.Rank rank) {
        int[] inside = contents.beneath(node);
        if (jgf.rank(node) != rank.rank()) {
            builder().renumber(node, jgf.id(node), rank.rank());
            Arrays.stream(inside).forEach(v -> rerank(v, rank.rank()));
        }
        addProperties(node, rank.rank());
        Map<String, LongStream> omitted = new LinkedHashMap<>();
        for (String type : NodeContents.TYPES_IN_R) {
            int[] own = contents.ofType(inside, type);
            IdSet ids = contents.ids(own);
            IdSet listed = rank.children().getOrDefault(type, IdSet.EMPTY);
            if (ids.equals(listed)) {
                continue;
            }
            if (type.equals(NodeContents.CORE)
                    && listed.size() == own.length
                    && listed.floor(Long.MAX_VALUE) == own.length - 1) {
                numberFromZero(own, rank.rank());
            } else if (isShorthand && ids.stream().allMatch(listed::contains)) {
                omitted.put(type, listed.stream().filter(id -> !ids.contains(id)));
            } else {
                disagree(rank, type, listed, ids);
            }
        }
        rank.children().forEach((type, listed) -> {
            if (!NodeContents.TYPES_IN_R.contains(type)
                    && !listed.isEmpty()
                    && contents.ofType(inside, type).length == 0) {
                if (isShorthand) {
                    omitted.put(type, listed.stream());
                } else {
                    disagree(rank, type, listed, IdSet.EMPTY);
                }
            }
        });
        if (!omitted.isEmpty()) {
            int holder = emptiedWithin(node, inside);
            omitted.forEach((type, ids) -> Rv1.addParts(builder(), holder, type, ids, rank.rank()));
        }
    }

    private void disagree(Rv1.Rank rank, String type, IdSet listed, IdSet ids) {
        warnings.accept(rank.host() + " has " + NodeContents.spelt(type, listed) + " in execution but "
                + NodeContents.spelt(type, ids) + " in scheduling, which is loaded");
    }

    private void numberFromZero(int[] cores, int rank) {
        List<Integer> byId = Arrays.stream(cores)
                .boxed()
                .sorted(Comparator.comparingLong(jgf::id))
                .toList();
        for (int id = 0; id < cores.length; id++) {
            int core = byId.get(id);
            builder().renumber(core, id, jgf.rank(core) < 0 ? -1 : rank);
        }
    }

    private void addProperties(int node, int rank) {
        Map<String, String> properties = execution.propertiesOf(rank);
        RProperties.of(jgf.properties(node)).forEach(properties::remove);
        if (!properties.isEmpty()) {
            properties.putAll(jgf.properties(node));
            builder().setProperties(node, properties);
        }
    }

    /** Returns the one vertex, such as a socket or a rack, whose inside shorthand has left out; or else the top. */
    private int emptiedWithin(int top, int[] inside) {
        int[] emptied = Arrays.stream(inside)
                .filter(v -> jgf.childCount(v) == 0 && !NodeContents.TYPES_IN_R.contains(jgf.type(v)))
                .filter(v -> jgf.size(v) == 1 && jgf.unit(v).isEmpty())
                .toArray();
        if (emptied.length > 1) {
            warnings.accept("the shorthand JGF does not say what is in each of "
                    + Hostlist.of(Arrays.stream(emptied).mapToObj(jgf::name).toList())
                    + ", so all of it is loaded into "
                    + jgf.name(top));
        }
        return emptied.length == 1 ? emptied[0] : top;
    }

    private GraphBuilder builder() {
        changed = changed == null ? jgf.toBuilder() : changed;
        return changed;
    }

    private ResourceGraph build(GraphBuilder builder) {
        long uniqId = IntStream.range(0, jgf.vertexLimit())
                .mapToLong(jgf::uniqId)
                .max()
                .orElse(0);
        for (int added = jgf.vertexLimit(); added < builder.vertexLimit(); added++) {
            builder.setUniqId(added, ++uniqId);
        }
        return builder.build();
    }

    /** Flux takes excluded ranks out of R_lite alone. A node without a rank is no execution target, and stays. */
    private ResourceGraph withoutUnlistedNodes(ResourceGraph graph) {
        int[] unlisted = VertexNames.nodes(jgf)
                .filter(node -> jgf.rank(node) >= 0 && !rankOfNode.containsKey(node))
                .toArray();
        if (unlisted.length == 0) {
            return graph;
        }
        warnings.accept("scheduling has "
                + Hostlist.of(Arrays.stream(unlisted).mapToObj(jgf::name).toList())
                + ", which execution lacks and so is left out");
        return Subtrees.without(graph, unlisted);
    }
}
