package dev.allot.sim.trace;

import dev.allot.find.Targets;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.VertexNames;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.Optional;

/**
 * A vertex going down or coming up.
 *
 * @param time in seconds
 * @param location where the trace says so
 */
public record StatusChange(long time, String path, boolean up, Location location) {
    /**
     * Returns the vertices that the path names.
     *
     * @throws InputException if the graph lacks one
     */
    public int[] verticesIn(ResourceGraph graph) {
        try {
            return Targets.in(graph, path);
        } catch (InputException unknown) {
            throw unknown.at(location);
        }
    }

    /** Returns the change to what is left of its vertices in a graph that was made from the old one. */
    public Optional<StatusChange> movedTo(ResourceGraph old, ResourceGraph changed) {
        if (Targets.isExpression(old, path)) {
            return Optional.of(this);
        }
        try {
            return VertexNames.surviving(old, changed, path).map(left -> new StatusChange(time, left, up, location));
        } catch (InputException notInTheOld) {
            return Optional.of(this);
        }
    }
}
