package dev.allot.graph;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One resource, as an immutable value. Start from {@link #of} and change what differs.
 *
 * @param type what a jobspec asks for, such as {@code core}
 * @param basename the name without its number
 * @param name the last part of the vertex's path; a node's host name
 * @param id the number that policies order by and R lists; -1 for none
 * @param rank the execution target; -1 for none
 * @param size the amount in the pool, in {@code unit}: at least 0 and below 2^48
 * @param unit empty for none
 * @param up the vertex's own status
 * @param properties copied, and sorted by key
 */
public record Vertex(
        String type,
        String basename,
        String name,
        long id,
        int rank,
        long size,
        String unit,
        boolean up,
        Map<String, String> properties) {

    /** Copies the properties. */
    public Vertex {
        properties = Collections.unmodifiableSortedMap(new TreeMap<>(properties));
    }

    /** Returns a vertex of size 1 that is up, has no rank and is named after its type and id, like {@code core3}. */
    public static Vertex of(String type, long id) {
        return new Vertex(type, type, defaultName(type, id), id, -1, 1, "", true, Map.of());
    }

    /** Returns the name of a vertex that was given none: the basename, then the id unless that is -1. */
    public static String defaultName(String basename, long id) {
        return id == -1 ? basename : basename + id;
    }

    /** Returns a copy with another basename, and the name that follows from it. */
    public Vertex withBasename(String newBasename) {
        return new Vertex(type, newBasename, defaultName(newBasename, id), id, rank, size, unit, up, properties);
    }

    /** Returns a copy with another name. */
    public Vertex withName(String newName) {
        return new Vertex(type, basename, newName, id, rank, size, unit, up, properties);
    }

    /** Returns a copy with another rank. */
    public Vertex withRank(int newRank) {
        return new Vertex(type, basename, name, id, newRank, size, unit, up, properties);
    }

    /** Returns a copy that is a pool of {@code newSize} in {@code newUnit}. */
    public Vertex withSize(long newSize, String newUnit) {
        return new Vertex(type, basename, name, id, rank, newSize, newUnit, up, properties);
    }

    /** Returns a copy that is up or down. */
    public Vertex withStatus(boolean newUp) {
        return new Vertex(type, basename, name, id, rank, size, unit, newUp, properties);
    }

    /** Returns a copy with one property added or replaced. */
    public Vertex withProperty(String key, String value) {
        Map<String, String> more = new TreeMap<>(properties);
        more.put(key, value);
        return new Vertex(type, basename, name, id, rank, size, unit, up, more);
    }
}
