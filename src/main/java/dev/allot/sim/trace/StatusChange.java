package dev.allot.sim.trace;

import dev.allot.find.Targets;
import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vertex going down or coming up, or a pool getting a cap.
 *
 * @param time in seconds
 * @param location where the trace says so
 * @param cap null for a change of status; else {@code up} means nothing
 */
public record StatusChange(
        long time,
        String path,
        boolean up,
        Location location,
        @Nullable Cap cap) {
    public StatusChange(long time, String path, boolean up, Location location) {
        this(time, path, up, location, null);
    }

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
    public List<StatusChange> movedTo(ResourceGraph old, ResourceGraph changed) {
        try {
            return Targets.surviving(old, changed, path).stream()
                    .map(left -> new StatusChange(time, left, up, location, cap))
                    .toList();
        } catch (InputException notInTheOld) {
            return List.of(this);
        }
    }
}
