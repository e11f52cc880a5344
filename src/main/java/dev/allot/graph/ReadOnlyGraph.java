package dev.allot.graph;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jgrapht.GraphType;
import org.jgrapht.graph.AbstractGraph;
import org.jgrapht.graph.DefaultGraphType;
import org.jspecify.annotations.Nullable;

/** The JGraphT face of a {@link ResourceGraph}: directed, unweighted and unmodifiable. */
abstract class ReadOnlyGraph extends AbstractGraph<Integer, Integer> {
    final Structure structure;

    ReadOnlyGraph(Structure structure) {
        this.structure = structure;
    }

    @Override
    public Set<Integer> vertexSet() {
        int limit = structure.vertices.count();
        return new NumberSet(limit, limit - structure.removed.cardinality(), v -> !structure.removed.get(v));
    }

    @Override
    public Set<Integer> edgeSet() {
        return new NumberSet(
                structure.edges.count(),
                structure.outgoing.edgeCount(),
                e -> Adjacency.survives(structure.edges, e, structure.removed));
    }

    @Override
    public boolean containsVertex(@Nullable Integer v) {
        return v != null && v >= 0 && v < structure.vertices.count() && !structure.removed.get(v);
    }

    @Override
    public boolean containsEdge(@Nullable Integer e) {
        return e != null && edgeSet().contains(e);
    }

    @Override
    public @Nullable Set<Integer> getAllEdges(Integer source, Integer target) {
        if (!containsVertex(source) || !containsVertex(target)) {
            return null;
        }
        Set<Integer> edges = edgesAt(structure.incoming(), target);
        edges.removeIf(e -> structure.edges.source(e) != source);
        return edges;
    }

    @Override
    public @Nullable Integer getEdge(Integer source, Integer target) {
        Set<Integer> edges = getAllEdges(source, target);
        return edges == null || edges.isEmpty() ? null : edges.iterator().next();
    }

    @Override
    public Set<Integer> edgesOf(Integer v) {
        Set<Integer> edges = edgesAt(structure.incoming(), v);
        edges.addAll(edgesAt(structure.outgoing, v));
        return Collections.unmodifiableSet(edges);
    }

    @Override
    public Set<Integer> incomingEdgesOf(Integer v) {
        return Collections.unmodifiableSet(edgesAt(structure.incoming(), v));
    }

    @Override
    public Set<Integer> outgoingEdgesOf(Integer v) {
        return Collections.unmodifiableSet(edgesAt(structure.outgoing, v));
    }

    private Set<Integer> edgesAt(Adjacency adjacency, Integer v) {
        assertVertexExist(v);
        Set<Integer> edges = new LinkedHashSet<>();
        for (int i = 0; i < adjacency.degree(v); i++) {
            edges.add(adjacency.edge(v, i));
        }
        return edges;
    }

    @Override
    public int degreeOf(Integer v) {
        return inDegreeOf(v) + outDegreeOf(v);
    }

    @Override
    public int inDegreeOf(Integer v) {
        assertVertexExist(v);
        return structure.incoming().degree(v);
    }

    @Override
    public int outDegreeOf(Integer v) {
        assertVertexExist(v);
        return structure.outgoing.degree(v);
    }

    @Override
    public Integer getEdgeSource(Integer e) {
        return structure.edges.source(e);
    }

    @Override
    public Integer getEdgeTarget(Integer e) {
        return structure.edges.target(e);
    }

    @Override
    public double getEdgeWeight(Integer e) {
        return DEFAULT_EDGE_WEIGHT;
    }

    @Override
    public GraphType getType() {
        return DefaultGraphType.directedMultigraph().asUnmodifiable();
    }

    @Override
    public @Nullable Supplier<Integer> getVertexSupplier() {
        return null;
    }

    @Override
    public @Nullable Supplier<Integer> getEdgeSupplier() {
        return null;
    }

    @Override
    public Integer addVertex() {
        throw immutable();
    }

    @Override
    public boolean addVertex(Integer v) {
        throw immutable();
    }

    @Override
    public Integer addEdge(Integer source, Integer target) {
        throw immutable();
    }

    @Override
    public boolean addEdge(Integer source, Integer target, Integer e) {
        throw immutable();
    }

    @Override
    public boolean removeVertex(Integer v) {
        throw immutable();
    }

    @Override
    public Integer removeEdge(Integer source, Integer target) {
        throw immutable();
    }

    @Override
    public boolean removeEdge(Integer e) {
        throw immutable();
    }

    @Override
    public void setEdgeWeight(Integer e, double weight) {
        throw immutable();
    }

    private static UnsupportedOperationException immutable() {
        return new UnsupportedOperationException("a ResourceGraph is immutable; use toBuilder()");
    }
}
