package dev.allot;

import dev.allot.emit.Emit;
import dev.allot.engine.EngineOptions;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.PruneFilters;
import dev.allot.notation.InputException;
import java.util.Set;

/** How a {@link Scheduler} matches and prints. Immutable: each {@code with} method returns a changed copy. */
public final class Settings {
    /** The policy {@code first}, shadowed output with {@code nslots}, spared storage, and levels that may be skipped. */
    public static final Settings DEFAULT = new Settings();

    /** The options under which answers are Fluxion's wherever Fluxion is right. */
    public static final Settings FLUXION = DEFAULT.withEmit(Emit.EXPLICIT)
            .withSpared(Set.of())
            .withExactLevels(true)
            .withNslots(false)
            .withFindAsFluxion(true);

    // Not final, so that a copy can be changed before it is returned; nothing writes them after that.
    private MatchPolicy policy = EngineOptions.DEFAULT.policy();
    private Emit emit = EngineOptions.DEFAULT.emit();
    private Set<String> spared = EngineOptions.DEFAULT.spared();
    private String subsystem = EngineOptions.DEFAULT.subsystem();
    private PruneFilters filters = EngineOptions.DEFAULT.rules().filters();
    private boolean exactLevels;
    private boolean flexible;
    private boolean wholeStorageNodes;
    private boolean nslots = true;
    private boolean jgfUnits = true;
    private boolean findsAsFluxion;
    private long searchBudget = EngineOptions.DEFAULT.rules().budget();

    private Settings() {}

    private Settings copy() {
        Settings copy = new Settings();
        copy.policy = policy;
        copy.emit = emit;
        copy.spared = spared;
        copy.subsystem = subsystem;
        copy.filters = filters;
        copy.exactLevels = exactLevels;
        copy.flexible = flexible;
        copy.wholeStorageNodes = wholeStorageNodes;
        copy.nslots = nslots;
        copy.jgfUnits = jgfUnits;
        copy.findsAsFluxion = findsAsFluxion;
        copy.searchBudget = searchBudget;
        return copy;
    }

    /** Sets which of the vertices that fit are preferred. */
    public Settings withPolicy(MatchPolicy value) {
        Settings copy = copy();
        copy.policy = value;
        return copy;
    }

    /** Sets what R lists beneath an exclusive vertex. */
    public Settings withEmit(Emit value) {
        Settings copy = copy();
        copy.emit = value;
        return copy;
    }

    /** Sets the types that stand outside the exclusivity of their ancestors. */
    public Settings withSpared(Set<String> types) {
        Settings copy = copy();
        copy.spared = Set.copyOf(types);
        return copy;
    }

    /** Sets the subsystem whose edges the matcher descends. */
    public Settings withSubsystem(String name) {
        Settings copy = copy();
        copy.subsystem = name;
        return copy;
    }

    /**
     * Sets Fluxion's prune filters, such as {@code ALL:core,rack:node}. They steer what {@code first} prefers, and
     * never change whether a job fits.
     *
     * @throws InputException if the text is no list of pairs
     */
    public Settings withPruneFilters(String pairs) {
        Settings copy = copy();
        copy.filters = new PruneFilters(pairs);
        return copy;
    }

    /** Sets whether an entry must be a child of the entry above it, not just somewhere beneath. */
    public Settings withExactLevels(boolean value) {
        Settings copy = copy();
        copy.exactLevels = value;
        return copy;
    }

    /** Sets whether sibling slots are alternatives, of which each instance may take any. */
    public Settings withFlexibleSlots(boolean value) {
        Settings copy = copy();
        copy.flexible = value;
        return copy;
    }

    /** Sets whether a node-exclusive policy holds a {@code storage_node} whole, as it does a {@code node}. */
    public Settings withWholeStorageNodes(boolean value) {
        Settings copy = copy();
        copy.wholeStorageNodes = value;
        return copy;
    }

    /** Sets whether R has {@code nslots}. */
    public Settings withNslots(boolean value) {
        Settings copy = copy();
        copy.nslots = value;
        return copy;
    }

    /** Sets whether JGF output gives the vertices' units. Fluxion forgets those of a graph that it read from JGF. */
    public Settings withJgfUnits(boolean value) {
        Settings copy = copy();
        copy.jgfUnits = value;
        return copy;
    }

    /**
     * Sets the most backtracking steps that one request may take; 5,000,000 by default.
     *
     * @throws InputException if it is negative
     */
    public Settings withSearchBudget(long steps) {
        if (steps < 0) {
            throw new InputException("the search budget cannot be negative");
        }
        Settings copy = copy();
        copy.searchBudget = steps;
        return copy;
    }

    private Settings withFindAsFluxion(boolean value) {
        Settings copy = copy();
        copy.findsAsFluxion = value;
        return copy;
    }

    /** Returns the match policy. */
    public MatchPolicy policy() {
        return policy;
    }

    /** Returns the most backtracking steps that one request may take. */
    public long searchBudget() {
        return searchBudget;
    }

    /** Returns what R lists beneath an exclusive vertex. */
    public Emit emit() {
        return emit;
    }

    /** Returns the types that stand outside the exclusivity of their ancestors. */
    public Set<String> spared() {
        return spared;
    }

    /** Returns whether an entry must be a child of the entry above it. */
    public boolean exactLevels() {
        return exactLevels;
    }

    /** Returns whether R has {@code nslots}. */
    public boolean nslots() {
        return nslots;
    }

    EngineOptions options() {
        MatchRules rules = new MatchRules(
                new CheckedPolicy(policy), exactLevels, flexible, wholeStorageNodes, filters, searchBudget);
        return new EngineOptions(rules, subsystem, spared, emit, nslots, jgfUnits, findsAsFluxion);
    }
}
