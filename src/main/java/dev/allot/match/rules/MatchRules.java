package dev.allot.match.rules;

/**
 * The options of the one matcher.
 *
 * @param exactLevels whether an entry must be a child of the entry above it, not just somewhere beneath
 * @param flexible whether sibling slots are alternatives
 * @param budget the most backtracking steps that one request may take
 */
public record MatchRules(
        CheckedPolicy policy, boolean exactLevels, boolean flexible, PruneFilters filters, long budget) {}
