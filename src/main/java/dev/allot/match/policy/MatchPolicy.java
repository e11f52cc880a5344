package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;
import java.util.List;

/**
 * Says which of the vertices that fit a request are preferred. A policy orders the choices; it never decides whether
 * a request fits.
 *
 * <p>To add one, write a public class with a public no-argument constructor and name it in {@code
 * META-INF/services/dev.allot.match.policy.MatchPolicy}, or in a module's {@code provides}. One instance may serve
 * several schedulers on several threads, so it must hold no changing state.
 */
public interface MatchPolicy {
    /** Returns the name by which {@code -P} selects this policy. */
    String name();

    /**
     * Returns a vertex's score. Lower is preferred, and equal scores keep graph order. A slot's score is the sum of
     * its members', so keep scores within plus or minus 2^46. Scores are remembered: they may depend on the graph's
     * structure and properties, and on nothing else.
     *
     * @param node the node that the vertex lies beneath, or -1 if there is none
     */
    long score(ResourceGraph graph, int vertex, int node);

    /** Returns whether a job holds every node that it touches exclusively. */
    default boolean holdsWholeNodes() {
        return false;
    }

    /**
     * Returns whether the search ends once it has found enough, so that scores only rank what it found. It then takes
     * children by how much they had free at their last allocation, untouched ones first.
     */
    default boolean stopsAtFirstFit() {
        return false;
    }

    /**
     * Returns whether the candidates for a request's outermost entries are ranked by runs of consecutive scores: the
     * run with the best score first, and in graph order within a run.
     */
    default boolean ranksByRuns() {
        return false;
    }

    /**
     * Returns the policy with this name, or the one that an option string such as {@code policy=low
     * node_centric=true} describes.
     *
     * @throws dev.allot.notation.InputException if there is none
     */
    static MatchPolicy named(String name) {
        return Policies.named(name);
    }

    /** Returns the names of the built-in policies, then of those found by {@link java.util.ServiceLoader}. */
    static List<String> names() {
        return Policies.names();
    }
}
