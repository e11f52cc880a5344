package dev.allot.inventory;

import dev.allot.graph.ResourceGraph;
import java.util.ArrayList;
import java.util.List;

/**
 * A generic resource (Slurm's GRES), as one machine has it. A GPU is a vertex of its own, and any other kind a pool. Where a
 * node can have several models, those of each lie in a vertex of the model's name. Shares of a GPU lie in that.
 *
 * @param name as limits have it, such as {@code gpu}, {@code gpu:a100}, {@code gres/shard} or {@code gres/fpga:u250}
 * @param path the types of the vertices on the way from a node to it
 */
public record Gres(String name, List<String> path) {
    public static final String GPU = "gpu";

    /** Begins the name and the type of any kind but a GPU. */
    public static final String OTHER = "gres/";

    /** Does the same for a licence, which is a pool outside the nodes. */
    public static final String LICENCE = "license/";

    public static final Gres ANY_GPU = new Gres(GPU, List.of(GPU));

    /** If the graph does not set a model apart, a constraint must see to it. */
    public static Gres of(String name, ResourceGraph graph) {
        String kind = kindOf(name);
        String model = (isShareOfGpu(kind) ? GPU : kind) + name.substring(kind.length());
        List<String> path = new ArrayList<>();
        if (!name.equals(kind) && graph.typeNamed(model) >= 0) {
            path.add(model);
        }
        if (isShareOfGpu(kind)) {
            path.add(GPU);
        }
        path.add(kind);
        return new Gres(name, List.copyOf(path));
    }

    /** Returns a name without its model. */
    public static String kindOf(String name) {
        return name.indexOf(':') < 0 ? name : name.substring(0, name.indexOf(':'));
    }

    /** Returns whether a name, or the type of a vertex, is that of a generic resource. */
    public static boolean isOne(String name) {
        return name.startsWith(OTHER) || kindOf(name).equals(GPU);
    }

    public static boolean isShareOfGpu(String kind) {
        return kind.equals(OTHER + "shard") || kind.equals(OTHER + "mps");
    }

    public String kind() {
        return path.get(path.size() - 1);
    }

    public boolean isGpu() {
        return kind().equals(GPU);
    }

    public Gres ofAnyModel() {
        return new Gres(
                kind(), path.stream().filter(type -> type.equals(kindOf(type))).toList());
    }
}
