package dev.allot.match.contention;

import static dev.allot.calendar.Hashes.mix;

import dev.allot.graph.index.Topology;

/**
 * A hash of everything in a subtree that bears on matching, blind to the order of children.
 *
 * <p>The idea: swapping two like cores, sockets or nodes changes no hash, so a dead end found once is known in all its
 * mirror images. A position's hash mixes its own state with the sum of its children's, so a pick updates one path.
 */
final class StateHash {
    private final Topology topology;
    private final int scope;
    private final long[] own;
    private final long[] childSums;

    StateHash(VertexStates states, int scope) {
        this.scope = scope;
        topology = states.topology();
        own = new long[topology.end(scope) - scope];
        childSums = new long[own.length];
        for (int position = topology.end(scope) - 1; position > scope; position--) {
            own[position - scope] = states.of(position);
            childSums[topology.parent(position) - scope] += of(position);
        }
        own[0] = states.ofSurroundings(scope);
    }

    /** Returns a hash of a position's own state and of all beneath it. */
    static long ofSubtree(VertexStates states, int position) {
        StateHash hash = new StateHash(states, position);
        return mix(states.of(position), hash.of(position));
    }

    /** Adds a fact about a position; adding its negation takes it back. */
    void add(int position, long fact) {
        long before = of(position);
        own[position - scope] += fact;
        for (int at = position; at != scope; at = topology.parent(at)) {
            long change = of(at) - before;
            before = of(topology.parent(at));
            childSums[topology.parent(at) - scope] += change;
        }
    }

    /** Returns a hash of the whole state as seen from a position: equal for positions that mirror each other. */
    long seenFrom(int position) {
        long hash = of(position);
        for (int at = position; at != scope; at = topology.parent(at)) {
            hash = mix(hash, of(topology.parent(at)));
        }
        return hash;
    }

    private long of(int position) {
        return mix(own[position - scope], childSums[position - scope]);
    }
}
