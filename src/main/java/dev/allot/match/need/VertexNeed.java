package dev.allot.match.need;

import dev.allot.calendar.Use;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.SubtreeTotals;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.TypeFacts;
import dev.allot.jobspec.Resource;
import dev.allot.match.rules.Amounts;
import dev.allot.notation.IdSet;
import dev.allot.notation.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry that asks for vertices of a type. Counts and sizes are compared as worth: base units where the entry names
 * a unit, else plain numbers.
 */
public final class VertexNeed extends Need {
    /** The graph's number for the type; -1 if it has none such. */
    public final int type;

    public final TypeFacts.Facts facts;
    public final Group with;
    public final @Nullable IdSet ids;

    /** The worth of one of the count. */
    public final long unitWorth;

    /** The most that one of a vertex's size is worth. */
    final long largestFactor;

    private final boolean converts;
    private final Use use;
    private final Use poolUse;
    private final boolean ofNodes;
    private final boolean wholeLeaves;

    /** What the least useful subtree holds: one vertex of the type, and what it takes beneath it. */
    Demand each = Demand.NONE;

    /** Whether only children of the scope serve. */
    boolean direct;

    /** Whether, from a home above the nodes, the vertices inside nodes are out of bounds. */
    boolean keepsOutOfNodes;

    /** Whether no other entry competes for what lies beneath a chosen vertex, so any way of filling it will do. */
    boolean sealed;

    /** The other entries of this type in the same list, with which not even a pool is shared. */
    List<VertexNeed> rivals = List.of();

    VertexNeed(int index, Resource resource, int type, TypeFacts.Facts facts, Group with, boolean inSlot) {
        super(index, resource, resource.count());
        this.type = type;
        this.facts = facts;
        this.with = with;
        ids = resource.ids();
        String unit = resource.unit();
        converts = unit != null && !unit.isEmpty();
        unitWorth = unit == null || !converts ? 1 : Units.sizeOf(unit);
        long largest = 1;
        for (String vertexUnit : facts.units()) {
            if (unit != null && converts && !vertexUnit.isEmpty()) {
                // Called for its fault: units that do not convert are an error, not a refusal.
                Units.convert(0, unit, vertexUnit);
            }
            largest = Math.max(largest, factor(vertexUnit));
        }
        largestFactor = largest;
        boolean leaf = with.needs.length == 0;
        Boolean exclusive = resource.exclusive();
        if (exclusive == null) {
            use = inSlot || leaf ? Use.WHOLE : Use.PATH;
            poolUse = !inSlot && leaf ? Use.AMOUNT : use;
        } else {
            use = exclusive ? Use.DECLARED_WHOLE : leaf ? Use.SHARED : Use.PATH;
            poolUse = exclusive ? use : Use.AMOUNT;
        }
        ofNodes = Topology.isNodeType(resource.type());
        wholeLeaves = leaf
                && use.isWhole()
                && ids == null
                && !converts
                && facts.isPresent()
                && facts.isAlwaysLeaf()
                && !facts.isSometimesPool()
                && !facts.isSometimesSpared();
    }

    @Override
    public Demand each() {
        return each;
    }

    public boolean direct() {
        return direct;
    }

    public boolean keepsOutOfNodes() {
        return keepsOutOfNodes;
    }

    public boolean sealed() {
        return sealed;
    }

    public List<VertexNeed> rivals() {
        return rivals;
    }

    public boolean isOfNodes() {
        return ofNodes;
    }

    /** Returns whether the entry takes leaves that are no pools, whole, and any beneath its scope will do. */
    public boolean takesAnyLeaves(Topology topology, int scope) {
        return wholeLeaves && !(direct && topology.hasGrandchildren(scope));
    }

    @Override
    public boolean isCountedByNode() {
        return ofNodes ? !facts.isSometimesPool() : facts.isAlwaysInsideNodes();
    }

    public Use use(boolean pool) {
        return pool ? poolUse : use;
    }

    /** Returns whether the entry uses some vertices of its type in this way. */
    public boolean mayUse(Use wanted) {
        return (facts.isSometimesPool() && poolUse == wanted) || (!facts.isAlwaysPool() && use == wanted);
    }

    boolean mayHoldWhole() {
        return mayUse(Use.WHOLE) || mayUse(Use.DECLARED_WHOLE);
    }

    boolean isOnlyOnTheWay() {
        return use == Use.PATH && !mayUse(Use.AMOUNT);
    }

    /** Returns whether the entry needs its own vertices to be free of other jobs' exclusive holds. */
    public boolean needsItsVerticesFree() {
        return !passesHolds || !isOnlyOnTheWay();
    }

    /** Returns the worth of one of a vertex's size. */
    public long factor(ResourceGraph graph, int vertex) {
        return converts ? factor(graph.unit(vertex)) : 1;
    }

    private long factor(String vertexUnit) {
        return converts && !vertexUnit.isEmpty() ? Units.sizeOf(vertexUnit) : unitWorth;
    }

    /** Returns the least total size of vertices that gives {@code count}. */
    public long leastSize(long count) {
        long size = Amounts.divideUp(Amounts.times(count, unitWorth), largestFactor);
        boolean inSteps = facts.isAlwaysPool() && facts.isEven() && poolUse.isWhole();
        return inSteps ? Amounts.times(Amounts.divideUp(size, facts.largestSize()), facts.largestSize()) : size;
    }

    /** Returns the most that vertices of this total size are worth. */
    public long worthOf(long size) {
        return Amounts.times(size, largestFactor);
    }

    /** Returns the count that vertices of this total size give at most. */
    public long countOf(long size) {
        return largestFactor == unitWorth ? size : Amounts.times(size, largestFactor) / unitWorth;
    }

    /** Returns the least number of vertices that gives {@code count}. */
    public long leastVertices(long count) {
        return facts.isSometimesPool() ? 1 : count;
    }

    @Override
    Demand addTo(Demand demand) {
        Demand sum = demand.plus(beneath, leastVertices(count.min()));
        return needsItsVerticesFree() ? sum.plus(type, leastSize(count.min())) : sum;
    }

    @Override
    public List<Group> groups() {
        return List.of(with);
    }

    @Override
    public long ceiling(SubtreeTotals totals, int scope) {
        return countOf(totals.beneath(scope, type));
    }
}
