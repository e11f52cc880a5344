package dev.allot.graph;

import java.util.Arrays;

/** The edges in the order they were added, those of removed vertices included. Only a builder writes to a table. */
final class EdgeTable {
    private int[] sources = new int[0];
    private int[] targets = new int[0];
    private byte[] subsystems = new byte[0];
    private int count;

    EdgeTable() {}

    /** Copies a finished table. Its full arrays are shared until the first new edge makes them grow. */
    EdgeTable(EdgeTable other) {
        sources = other.sources;
        targets = other.targets;
        subsystems = other.subsystems;
        count = other.count;
    }

    int add(int source, int target, int subsystem) {
        if (count == sources.length) {
            resize(count + count / 2 + 64);
        }
        sources[count] = source;
        targets[count] = target;
        subsystems[count] = (byte) subsystem;
        return count++;
    }

    /** Adds containment edges from one source to consecutive targets. */
    void addRun(int source, int firstTarget, int length) {
        if (count + length > sources.length) {
            resize(count + length + count / 2);
        }
        for (int i = 0; i < length; i++) {
            sources[count + i] = source;
            targets[count + i] = firstTarget + i;
        }
        count += length;
    }

    void resize(int capacity) {
        if (capacity != sources.length) {
            sources = Arrays.copyOf(sources, capacity);
            targets = Arrays.copyOf(targets, capacity);
            subsystems = Arrays.copyOf(subsystems, capacity);
        }
    }

    int count() {
        return count;
    }

    int source(int e) {
        return sources[e];
    }

    int target(int e) {
        return targets[e];
    }

    int subsystem(int e) {
        return subsystems[e];
    }
}
