package dev.allot.proof;

import dev.allot.Settings;
import dev.allot.match.policy.LoadAwarePolicy;
import dev.allot.match.policy.MatchPolicy;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The settings of one run, in a form that the model can read. */
record Options(
        String policy,
        boolean exactLevels,
        boolean flexible,
        Set<String> spared,
        String pruneFilters,
        boolean wholeStorageNodes) {
    private static final List<String> BY_SCORE = policies(false);
    private static final List<String> BY_LOAD = policies(true);
    private static final Set<String> STORAGE = Set.of("storage", "ssd");

    /** A fiftieth of the default, so that the rare request that exhausts it does not take up most of a run. */
    private static final long BUDGET = 100_000;

    private static List<String> policies(boolean seeingLoad) {
        return MatchPolicy.names().stream()
                .filter(name -> MatchPolicy.named(name) instanceof LoadAwarePolicy == seeingLoad)
                .toList();
    }

    /** Every fourth seed gets a policy that sees the load. */
    static Options random(Dice dice, long seed) {
        boolean flexible = dice.oneIn(6) || Focus.of(seed) == Focus.FORMS;
        Set<String> spared = dice.pick(List.of(STORAGE, STORAGE, STORAGE, Set.of(), Set.of("gpu", "ssd")));
        boolean isForRabbits = Focus.of(seed) == Focus.RABBITS;
        return new Options(
                isForRabbits
                        ? dice.pick(List.of("lonodex", "hinodex", "firstnodex"))
                        : seed % 4 == 0 ? dice.pick(BY_LOAD) : dice.oneIn(4) ? "first" : dice.pick(BY_SCORE),
                dice.oneIn(5),
                flexible,
                new TreeSet<>(spared),
                dice.pick(List.of("ALL:core", "ALL:core,ALL:node", "ALL:gpu,rack:node", "node:memory,ALL:ssd")),
                seed % 3 != 0 && !isForRabbits);
    }

    /** Returns whether the policy holds the whole node around a part. */
    boolean holdsNodeOf(Part part) {
        Part node = part.node();
        return policy.endsWith("nodex") && node != null && (wholeStorageNodes || node.type.equals("node"));
    }

    Settings toSettings() {
        return Settings.DEFAULT
                .withPolicy(MatchPolicy.named(policy))
                .withExactLevels(exactLevels)
                .withFlexibleSlots(flexible)
                .withSpared(spared)
                .withWholeStorageNodes(wholeStorageNodes)
                .withPruneFilters(pruneFilters)
                .withSearchBudget(BUDGET);
    }
}
