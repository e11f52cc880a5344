package dev.allot.match.rules;

import dev.allot.graph.ResourceGraph;

/**
 * The options of the one matcher.
 *
 * @param exactLevels whether an entry must be a child of the entry above it, not just somewhere beneath
 * @param flexible whether sibling slots are alternatives
 * @param wholeStorageNodes whether a policy that holds nodes whole does so with a {@code storage_node} too
 * @param budget the most backtracking steps that one request may take
 */
public record MatchRules(
        CheckedPolicy policy,
        boolean exactLevels,
        boolean flexible,
        boolean wholeStorageNodes,
        PruneFilters filters,
        long budget) {

    public WholeNodes wholeNodes(ResourceGraph graph) {
        return new WholeNodes(policy.holdsWholeNodes(), wholeStorageNodes ? -1 : graph.typeNamed("storage_node"));
    }
}
