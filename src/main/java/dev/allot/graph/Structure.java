package dev.allot.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything in a graph but status and properties: the part that cheap copies share. Immutable. */
final class Structure {
    final VertexTable vertices;
    final EdgeTable edges;
    final List<Subsystem> subsystems;
    final List<String> subsystemNames;
    final BitSet removed;
    /** The paths that cannot be found by walking down edges, each with the vertices it names. */
    final Map<String, int[]> storedPaths;

    final Adjacency outgoing;
    final PathFinder finder;
    private volatile @Nullable Adjacency incoming;

    Structure(
            VertexTable vertices,
            EdgeTable edges,
            List<Subsystem> subsystems,
            BitSet removed,
            Map<String, int[]> storedPaths) {
        this.vertices = vertices;
        this.edges = edges;
        this.subsystems = List.copyOf(subsystems);
        this.removed = removed;
        this.storedPaths = storedPaths;
        List<String> names = new ArrayList<>();
        for (Subsystem subsystem : subsystems) {
            names.add(subsystem.name());
        }
        subsystemNames = List.copyOf(names);
        outgoing = new Adjacency(edges, vertices.count(), removed, true);
        finder = new PathFinder(this);
    }

    /** Returns the edges by target, which are indexed on first use because matching never needs them. */
    Adjacency incoming() {
        Adjacency known = incoming;
        if (known == null) {
            known = new Adjacency(edges, vertices.count(), removed, false);
            incoming = known;
        }
        return known;
    }
}
