package dev.allot.engine;

import dev.allot.emit.Emit;
import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.PruneFilters;
import java.util.Set;

/** How an engine matches and prints. The exported {@code Settings} say what each means. */
public record EngineOptions(
        MatchRules rules,
        String subsystem,
        Set<String> spared,
        Emit emit,
        boolean nslots,
        boolean jgfUnits,
        boolean findsAsFluxion) {
    public static final EngineOptions DEFAULT = new EngineOptions(
            new MatchRules(
                    new CheckedPolicy(MatchPolicy.named("first")),
                    false,
                    false,
                    false,
                    new PruneFilters(PruneFilters.DEFAULT),
                    5_000_000),
            ResourceGraph.CONTAINMENT,
            Inventory.SPARED,
            Emit.SHADOWED,
            true,
            true,
            false);

    public MatchPolicy policy() {
        return rules.policy().unchecked();
    }

    public EngineOptions withPolicy(MatchPolicy policy) {
        return withRules(new MatchRules(
                new CheckedPolicy(policy),
                rules.exactLevels(),
                rules.flexible(),
                rules.wholeStorageNodes(),
                rules.filters(),
                rules.budget()));
    }

    public EngineOptions withRules(MatchRules other) {
        return new EngineOptions(other, subsystem, spared, emit, nslots, jgfUnits, findsAsFluxion);
    }
}
