package dev.allot.graph.io.grug;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Element;
import dev.allot.graph.io.common.Problems;
import dev.allot.graph.io.grug.GrugRecipe.Ids;
import dev.allot.graph.io.grug.GrugRecipe.Method;
import dev.allot.graph.io.grug.GrugRecipe.Pool;
import dev.allot.graph.io.grug.GrugRecipe.Step;
import dev.allot.notation.InputException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Runs a GRUG recipe. The recipe is walked depth first, and each step makes all its vertices at once, so a machine's
 * racks are numbered before its nodes and those before its cores.
 */
public final class GrugGenerator {
    private final GraphBuilder builder = new GraphBuilder();
    private final Problems problems;
    private final BitSet visited = new BitSet();
    private final Map<String, Integer> roots = new HashMap<>();
    private final GrugAssociations associations = new GrugAssociations(builder);
    /** The subsystem and type of each association's targets, whose paths change after their children are made. */
    private final Set<List<String>> moving = new HashSet<>();
    /** The scales of the steps that led here, innermost first. */
    private final Deque<Integer> scales = new ArrayDeque<>();

    private int nextRank;

    private GrugGenerator(Problems problems) {
        this.problems = problems;
    }

    /** Returns the graph that a {@code graphml} element describes. */
    public static ResourceGraph generate(Element graphml, Problems problems) {
        List<Pool> pools = GrugRecipe.read(graphml);
        GrugGenerator generator = new GrugGenerator(problems);
        for (Pool pool : pools) {
            for (Step step : pool.steps()) {
                if (step.method() != Method.MULTIPLY) {
                    generator.moving.add(List.of(step.subsystem(), step.target().type()));
                }
            }
        }
        for (Pool pool : pools) {
            if (!generator.visited.get(pool.index())) {
                generator.start(pool);
            }
        }
        if (!generator.roots.containsKey(ResourceGraph.CONTAINMENT)) {
            throw graphml.fault("the recipe has no node with root=1 in the containment subsystem");
        }
        return generator.builder.build();
    }

    private void start(Pool pool) {
        if (pool.root()) {
            visit(pool, new int[] {root(pool)}, 1);
        } else {
            problems.warn(pool.location(), "this " + pool.type() + " makes nothing: no earlier root leads to it");
            visit(pool, new int[0], 1);
        }
    }

    private int root(Pool pool) {
        Integer known = roots.get(pool.subsystem());
        if (known != null) {
            return known;
        }
        int root = builder.addVertex(kind(pool), 0, rank(pool));
        builder.setRoot(pool.subsystem(), root);
        roots.put(pool.subsystem(), root);
        associations.note(pool.type(), root, 1);
        return root;
    }

    /** Runs the steps that leave a pool, whose vertices are {@code sources}. Each pool is reached only once. */
    private void visit(Pool pool, int[] sources, int depth) {
        visited.set(pool.index());
        if (depth > GraphBuilder.MAX_DEPTH) {
            throw new InputException(pool.location(), "the recipe has more than " + GraphBuilder.MAX_DEPTH + " levels");
        }
        for (Step step : pool.steps()) {
            if (visited.get(step.target().index())) {
                problems.warn(step.location(), "this edge is ignored: its target was reached before");
                continue;
            }
            int[] targets;
            try {
                targets = step.method() == Method.MULTIPLY
                        ? multiply(pool, sources, step)
                        : associations.run(sources, step);
            } catch (InputException e) {
                throw e.at(step.location());
            }
            if (step.method() != Method.MULTIPLY && sources.length > 0 && targets.length == 0) {
                problems.warn(
                        step.location(),
                        "this edge links nothing: it finds no " + step.target().type());
            }
            visit(step.target(), targets, depth + 1);
        }
        scales.pollFirst();
    }

    private int[] multiply(Pool from, int[] sources, Step step) {
        long count = (long) sources.length * step.scale();
        builder.reserve(count, count);
        Pool pool = step.target();
        int kind = kind(pool);
        boolean derivable = pool.subsystem().equals(step.subsystem())
                && from.subsystem().equals(step.subsystem())
                && !moving.contains(List.of(step.subsystem(), from.type()));
        long sourcesInScope = sourcesInScope(step.ids().scope());
        int first = builder.vertexLimit();
        int[] made = new int[(int) count];
        for (int j = 0; j < sources.length; j++) {
            for (int i = 0; i < step.scale(); i++) {
                long id = id(step.ids(), j % sourcesInScope * step.scale() + i);
                int v = builder.addVertex(kind, id, rank(pool));
                made[v - first] = v;
                if (derivable) {
                    builder.addEdge(sources[j], v, step.subsystem());
                } else {
                    builder.link(sources[j], v, step.subsystem());
                    String prefix = Objects.requireNonNullElse(builder.path(sources[j], pool.subsystem()), "");
                    builder.setPath(v, pool.subsystem(), prefix + "/" + builder.name(v));
                }
            }
        }
        associations.note(pool.type(), first, made.length);
        scales.addFirst(step.scale());
        return made;
    }

    /** Returns how many consecutive sources share one run of ids. */
    private long sourcesInScope(int scope) {
        long product = 1;
        int levels = 0;
        for (int scale : scales) {
            if (levels++ < scope) {
                product = Math.min(product * Math.max(scale, 1), Integer.MAX_VALUE);
            }
        }
        return product;
    }

    private static long id(Ids ids, long position) {
        if (ids.scope() < 0) {
            return -1;
        }
        // Ids local to one parent ignore the stride.
        return ids.start() + position * (ids.scope() == 0 ? 1 : ids.stride());
    }

    private int kind(Pool pool) {
        return builder.kind(pool.type(), pool.basename(), pool.unit(), pool.size());
    }

    private int rank(Pool pool) {
        return pool.type().equals("node") ? nextRank++ : -1;
    }
}
