package dev.allot.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One subsystem's root, and the path of each vertex in it.
 *
 * <p>A path is normally its first parent's path, a slash and the vertex's name, so all that is stored is the parent.
 * Text is kept only for exceptions: a last segment that is not the name, or a whole path that follows no edge.
 */
final class Subsystem {
    /** In place of a parent: the vertex has no path here. */
    static final int NO_PATH = -1;
    /** In place of a parent: the vertex's whole path is stored. */
    static final int STORED = -2;

    private final String name;

    /** The whole path if that is stored, else the last segment if it is not the name. */
    private final SparseColumn<String> texts;
    /** Each parent plus one, so that a fresh array says {@link #NO_PATH}. May be shorter than the vertex table. */
    private int[] parents;

    private int root = -1;

    Subsystem(String name) {
        this.name = name;
        texts = new SparseColumn<>();
        parents = new int[0];
    }

    Subsystem(Subsystem other) {
        name = other.name;
        texts = other.texts.copy();
        parents = other.parents.clone();
        root = other.root;
    }

    String name() {
        return name;
    }

    int root() {
        return root;
    }

    void setRoot(int v) {
        root = v;
    }

    /** Returns the vertex whose path {@code v}'s extends, {@link #NO_PATH} or {@link #STORED}. */
    int parent(int v) {
        return v < parents.length ? parents[v] - 1 : NO_PATH;
    }

    void set(int v, int parent, @Nullable String text) {
        if (v >= parents.length) {
            resize(v + v / 2 + 64);
        }
        parents[v] = parent + 1;
        texts.set(v, text);
    }

    /** Gives consecutive new vertices one parent. */
    void setRun(int first, int length, int parent) {
        set(first + length - 1, parent, null);
        Arrays.fill(parents, first, first + length, parent + 1);
    }

    void resize(int capacity) {
        if (capacity != parents.length) {
            parents = Arrays.copyOf(parents, capacity);
        }
    }

    String segment(int v, VertexTable vertices) {
        String text = texts.get(v);
        return text != null ? text : vertices.name(v);
    }

    boolean hasSegment(int v, String segment, VertexTable vertices) {
        String text = texts.get(v);
        return text != null ? text.equals(segment) : vertices.isNamed(v, segment);
    }

    @Nullable
    String path(int v, VertexTable vertices) {
        StringBuilder path = new StringBuilder(64);
        return appendPath(path, v, vertices, 0) ? path.toString() : null;
    }

    private boolean appendPath(StringBuilder path, int v, VertexTable vertices, int depth) {
        int parent = parent(v);
        // The depth bound matters only in a builder, which may yet hold a cycle.
        if (parent == NO_PATH || depth > GraphBuilder.MAX_DEPTH) {
            return false;
        }
        if (parent != STORED) {
            if (!appendPath(path, parent, vertices, depth + 1)) {
                return false;
            }
            path.append('/');
        }
        path.append(segment(v, vertices));
        return true;
    }
}
