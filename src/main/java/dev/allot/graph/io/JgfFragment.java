package dev.allot.graph.io;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.jgf.JgfDocument;
import dev.allot.graph.io.jgf.JgfResolver;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.List;

/** A JGF that names part of an existing graph, as a job's allocation does. Immutable. */
public final class JgfFragment {
    /**
     * One vertex that the fragment names, with the amount it gives, which is at most the vertex's size.
     *
     * @param shared whether it is marked as held beside other jobs
     * @param leadsOn whether an edge starts at it, even one to a rank that is free
     */
    public record Use(int vertex, boolean exclusive, long size, boolean shared, boolean leadsOn) {}

    private final JgfDocument document;
    private final IdSet freeRanks;

    private JgfFragment(JgfDocument document, IdSet freeRanks) {
        this.document = document;
        this.freeRanks = freeRanks;
    }

    /** Reads a JGF file, or an R that has one under {@code scheduling}. */
    public static JgfFragment read(Input file) {
        FluxJson json = FluxJson.read(file, FluxJson.Wanted.GRAPH);
        return new JgfFragment(json.graph(), json.freeRanks());
    }

    /**
     * Returns the vertices, found by path and rank, in file order and without those of {@code free_ranks}.
     *
     * @throws dev.allot.notation.InputException if the graph lacks a vertex or an edge, or describes one differently
     */
    public List<Use> resolve(ResourceGraph graph) {
        List<Use> uses = new ArrayList<>();
        JgfResolver.resolve(
                document,
                graph,
                freeRanks,
                (v, exclusive, size, shared, leadsOn) -> uses.add(new Use(v, exclusive, size, shared, leadsOn)));
        return uses;
    }
}
