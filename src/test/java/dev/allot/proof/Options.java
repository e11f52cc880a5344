package dev.allot.proof;

import dev.allot.Settings;
import dev.allot.match.policy.MatchPolicy;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The settings of one run, in a form that the model can read. */
record Options(String policy, boolean exactLevels, boolean flexible, Set<String> spared, String pruneFilters) {
    private static final List<String> POLICIES = MatchPolicy.names();
    private static final Set<String> STORAGE = Set.of("storage", "ssd");

    /** A fiftieth of the default, so that the rare request that exhausts it does not take up most of a run. */
    private static final long BUDGET = 100_000;

    static Options random(Dice dice) {
        boolean flexible = dice.oneIn(6);
        Set<String> spared = dice.pick(List.of(STORAGE, STORAGE, STORAGE, Set.of(), Set.of("gpu", "ssd")));
        return new Options(
                dice.oneIn(4) ? "first" : dice.pick(POLICIES),
                dice.oneIn(5),
                flexible,
                // A flexible slot passes over exclusive holds only if all its forms do, which the model does not know.
                new TreeSet<>(flexible ? Set.of() : spared),
                dice.pick(List.of("ALL:core", "ALL:core,ALL:node", "ALL:gpu,rack:node", "node:memory,ALL:ssd")));
    }

    boolean nodeExclusive() {
        return policy.endsWith("nodex");
    }

    Settings toSettings() {
        return Settings.DEFAULT
                .withPolicy(MatchPolicy.named(policy))
                .withExactLevels(exactLevels)
                .withFlexibleSlots(flexible)
                .withSpared(spared)
                .withPruneFilters(pruneFilters)
                .withSearchBudget(BUDGET);
    }
}
