package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;

/**
 * A vertex beneath which part of a job could go, as a {@link LoadAwarePolicy} sees it. It speaks of one entry of the
 * request, for the job's whole window, and only during the call that it is passed to.
 */
public interface Subtree {
    ResourceGraph graph();

    int vertex();

    /**
     * Returns 0 for a vertex that the entry takes from directly, and for any other how many levels lie beneath it down to
     * those. They are the nodes; or, for an entry above node level, the vertices that it names or a slot's homes.
     */
    int height();

    /** Returns how many of the entry's count, such as nodes, cores or slots, it has room for at most; never 0. */
    long room();

    /** Returns how many of that count are still to be placed. On a large machine {@link #holdsRest} is far cheaper. */
    long needed();

    /** Returns whether {@link #room} is at least {@link #needed}. */
    boolean holdsRest();

    /** Returns how much of a type one of the count takes at least. */
    long asks(String type);

    /**
     * Returns how much of a type, at or beneath the vertex, is up and free throughout the window, less what the entry
     * has already asked of it. A vertex with children is free only if they all are.
     */
    long free(String type);

    /** Returns how much of a type there is at or beneath the vertex. */
    long total(String type);

    /** Returns how much of a type the machine's median node has. */
    long typical(String type);
}
