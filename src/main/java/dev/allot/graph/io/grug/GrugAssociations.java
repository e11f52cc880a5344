package dev.allot.graph.io.grug;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.io.grug.GrugRecipe.Method;
import dev.allot.graph.io.grug.GrugRecipe.Step;
import dev.allot.notation.InputException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Runs the GRUG steps that link sources to vertices which exist already.
 *
 * <p>Targets are grouped by the path prefix that a source must share, so the cost is that of the links made. A link
 * moves its target's path beneath the source, which may put the target in another group.
 */
final class GrugAssociations {
    /** Each link stores a path, so they are dearer than other edges. */
    static final int MAX_LINKS = 2_000_000;

    private final GraphBuilder builder;
    private final Map<String, BitSet> verticesOfType = new HashMap<>();
    private long links;

    GrugAssociations(GraphBuilder builder) {
        this.builder = builder;
    }

    /** Records consecutive new vertices as possible targets. */
    void note(String type, int first, int count) {
        verticesOfType.computeIfAbsent(type, unused -> new BitSet()).set(first, first + count);
    }

    /** Returns the target of each link, in order. */
    int[] run(int[] sources, Step step) {
        BitSet candidates = verticesOfType.getOrDefault(step.target().type(), new BitSet());
        boolean all = step.method() == Method.ASSOCIATE_IN;
        checkLinks(links + (all ? (long) sources.length * candidates.cardinality() : 0));
        Map<String, SortedSet<Integer>> groups = new HashMap<>();
        candidates.stream().forEach(v -> join(groups, v, step));
        Set<List<Integer>> linked = edgesInto(candidates, step.subsystem());
        IntStream.Builder targets = IntStream.builder();
        for (int source : sources) {
            SortedSet<Integer> group =
                    groups.remove(prefix(source, step, step.match().sourceLevelsUp()));
            for (int target : group == null ? Set.<Integer>of() : group) {
                checkLinks(++links);
                if (linked.add(List.of(source, target))) {
                    builder.link(source, target, step.subsystem());
                }
                move(target, source, step.subsystem());
                join(groups, target, step);
                targets.add(target);
            }
        }
        return targets.build().toArray();
    }

    private static void checkLinks(long count) {
        if (count > MAX_LINKS) {
            throw new InputException("a recipe may make at most " + MAX_LINKS + " associations");
        }
    }

    private void join(Map<String, SortedSet<Integer>> groups, int target, Step step) {
        groups.computeIfAbsent(prefix(target, step, step.match().targetLevelsUp()), unused -> new TreeSet<>())
                .add(target);
    }

    private Set<List<Integer>> edgesInto(BitSet targets, String subsystem) {
        Set<List<Integer>> edges = new HashSet<>();
        for (int e = 0; e < builder.edgeLimit(); e++) {
            if (targets.get(builder.edgeTarget(e)) && builder.edgeSubsystem(e).equals(subsystem)) {
                edges.add(List.of(builder.edgeSource(e), builder.edgeTarget(e)));
            }
        }
        return edges;
    }

    private void move(int target, int source, String subsystem) {
        String old = builder.path(target, subsystem);
        if (old != null) {
            // Setting the old path keeps it as a second way to find the vertex.
            builder.setPath(target, subsystem, old);
        }
        builder.setPath(target, subsystem, path(source, subsystem) + "/" + builder.name(target));
    }

    /** Returns the vertex's path without its last segments, or the empty string if that leaves nothing to compare. */
    private String prefix(int v, Step step, int levelsUp) {
        if (step.method() == Method.ASSOCIATE_IN) {
            return "";
        }
        String path = path(v, step.match().subsystem());
        int end = path.length();
        for (int i = 0; i < levelsUp && end > 0; i++) {
            end = path.lastIndexOf('/', end - 1);
        }
        return path.substring(0, Math.max(end, 0));
    }

    private String path(int v, String subsystem) {
        return Objects.requireNonNullElse(builder.path(v, subsystem), "");
    }
}
