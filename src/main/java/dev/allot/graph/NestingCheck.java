package dev.allot.graph;

import dev.allot.notation.InputException;

/**
 * Refuses a subsystem that has a cycle or is nested too deeply, so that code which walks a graph may recurse.
 *
 * <p>One depth-first search finds each vertex's height, in a byte: JGraphT's cycle detector would box every vertex.
 */
final class NestingCheck {
    private static final byte UNSEEN = 0;
    private static final byte OPEN = -1;

    private final Structure structure;
    private final int subsystem;
    private final byte[] heights;

    private NestingCheck(Structure structure, int subsystem) {
        this.structure = structure;
        this.subsystem = subsystem;
        heights = new byte[structure.vertices.count()];
    }

    static void run(Structure structure) {
        for (int s = 0; s < structure.subsystems.size(); s++) {
            NestingCheck check = new NestingCheck(structure, s);
            for (int v = 0; v < check.heights.length; v++) {
                if (structure.outgoing.degree(v) > 0) {
                    check.height(v, 1);
                }
            }
        }
    }

    private int height(int v, int depth) {
        if (heights[v] == OPEN) {
            throw fault("has a cycle through", v);
        }
        if (depth + Math.max(heights[v] - 1, 0) > GraphBuilder.MAX_DEPTH) {
            throw fault("has a cycle or more than " + GraphBuilder.MAX_DEPTH + " levels at", v);
        }
        if (heights[v] == UNSEEN) {
            heights[v] = OPEN;
            int below = 0;
            for (int i = structure.outgoing.degree(v) - 1; i >= 0; i--) {
                int e = structure.outgoing.edge(v, i);
                int child = structure.edges.target(e);
                if (structure.edges.subsystem(e) == subsystem) {
                    boolean plainLeaf = structure.outgoing.degree(child) == 0 && depth < GraphBuilder.MAX_DEPTH;
                    below = Math.max(below, plainLeaf ? 1 : height(child, depth + 1));
                }
            }
            heights[v] = (byte) (below + 1);
        }
        return heights[v];
    }

    private InputException fault(String what, int v) {
        return new InputException("the " + structure.subsystemNames.get(subsystem) + " subsystem " + what + " "
                + structure.vertices.name(v));
    }
}
