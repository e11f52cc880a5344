package dev.allot.match.order;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Hashes;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.match.rules.PruneFilters;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a policy that stops at the first fit takes children.
 *
 * <p>As in Fluxion, a vertex weighs what it had free, of the type that its prune filter counts last, when a job was
 * last placed on it; cancelling does not restore that. "Free" goes by what explicit output lists, whatever is printed.
 */
public final class Steering implements Calendar.Observer {
    private static final int NOT_STEERED = -2;
    private static final int MAX_PLAIN_CHILDREN = 256;

    private final Topology topology;
    private final int[] countedTypes;
    private final long[] listedNow;
    private final long[] weights;
    private final @Nullable Siblings[] families;
    private final int[] numbers;
    /** By row: whether some leaf comes after a newer sibling. */
    private final boolean[] shuffled;

    private int wordsInUse;

    /** The weights that were replaced since {@link #takeEarlier}; null until someone asks. */
    private @Nullable Weights earlier;

    public Steering(Topology topology, PruneFilters filters) {
        this.topology = topology;
        ResourceGraph graph = topology.graph();
        countedTypes = new int[graph.typeCount()];
        for (int type = 0; type < countedTypes.length; type++) {
            List<String> counted = filters.countedAt(graph.typeName(type), topology);
            countedTypes[type] = counted.isEmpty() ? NOT_STEERED : graph.typeNamed(counted.get(counted.size() - 1));
        }
        listedNow = new long[topology.rowCount()];
        weights = new long[topology.rowCount()];
        Arrays.fill(weights, Siblings.UNTOUCHED);
        families = new Siblings[topology.rowCount()];
        numbers = new int[topology.count()];
        shuffled = new boolean[topology.rowCount()];
        for (int position = Topology.ROOT + 1; position < topology.count(); position++) {
            boolean followsSibling = topology.parent(position) == topology.parent(position - 1);
            if (followsSibling
                    && graph.uniqId(topology.vertex(position)) < graph.uniqId(topology.vertex(position - 1))) {
                shuffled[topology.row(topology.parent(position))] = true;
            }
        }
    }

    /** Takes over the weights from before the graph changed. */
    public void inherit(Steering old) {
        for (int row = 1; row < old.weights.length; row++) {
            int from = old.topology.positionOfRow(row);
            int vertex = old.topology.vertex(from);
            int position = old.topology.equals(topology)
                    ? from
                    : topology.graph().isPresent(vertex) ? topology.positionOf(vertex) : -1;
            if (position > Topology.ROOT && topology.row(position) >= 0) {
                setWeight(position, old.weights[row]);
            }
        }
    }

    /** Returns the weights as they stood at the last call: all, or those that have changed since. */
    public Weights takeEarlier(boolean all) {
        Weights taken = earlier == null ? new Weights() : earlier;
        earlier = new Weights();
        for (int row = 1; all && row < weights.length; row++) {
            if (topology.positionOfRow(row) > Topology.ROOT) {
                taken.add(topology.positionOfRow(row), weights[row]);
            }
        }
        return taken;
    }

    public void set(Weights some) {
        for (int index = some.size() - 1; index >= 0; index--) {
            setWeight(some.position(index), some.weight(index));
        }
    }

    /** Returns whether a position's children are a few leaves that are taken last first, and so need no family. */
    public boolean hasPlainChildren(int position) {
        return topology.end(position) - position <= MAX_PLAIN_CHILDREN
                && !topology.hasGrandchildren(position)
                && !shuffled[topology.row(position)];
    }

    public Siblings childrenOf(int position) {
        Siblings family = families[topology.row(position)];
        if (family == null) {
            family = new Siblings(topology, position, wordsInUse, numbers);
            wordsInUse += family.words;
            families[topology.row(position)] = family;
        }
        return family;
    }

    /** Returns a hash of the weights strictly inside a position. */
    long hashWithin(int position) {
        long hash = 0;
        for (int row = topology.row(position) + 1; row > 0 && isRowWithin(position, row); row++) {
            hash = Hashes.mix(hash, weights[row]);
        }
        return hash;
    }

    @Nullable
    Siblings familyIfMet(int position) {
        return families[topology.row(position)];
    }

    /** Returns a child's number in a family that has been met. */
    int numberOf(int child) {
        return numbers[child];
    }

    @Override
    public void heldNow(Holding holding, int sign) {
        int listedInFull = -1;
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            if (holding.use(item) == Use.SHARED || (holding.isCovered(item) && isWithin(listedInFull, position))) {
                continue;
            }
            boolean inFull = holding.use(item) == Use.DECLARED_WHOLE;
            for (int at = topology.parent(position); at > Topology.ROOT; at = topology.parent(at)) {
                int counted = countedTypes[topology.type(at)];
                long own = counted == topology.type(position) ? holding.amount(item) : 0;
                long shadowed = inFull ? topology.totals().shadowedBy(position, counted) : 0;
                listedNow[topology.row(at)] += sign * (own + shadowed);
            }
            if (inFull && topology.row(position) >= 0) {
                listedInFull = position;
                for (int row = topology.row(position); isRowWithin(position, row); row++) {
                    int inside = topology.positionOfRow(row);
                    listedNow[row] += sign * topology.totals().shadowedBy(inside, countedTypes[topology.type(inside)]);
                }
            }
        }
    }

    /** Reweighs every vertex that a job has just been placed on. */
    @Override
    public void placed(Holding holding) {
        int previous = -1;
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            int row = topology.row(position);
            if (row >= 0 && holding.use(item) == Use.DECLARED_WHOLE) {
                for (; isRowWithin(position, row); row++) {
                    reweigh(topology.positionOfRow(row));
                }
            } else if (row >= 0 && (freeNow(position) > 0 || isNextWithin(holding, item))) {
                reweigh(position);
            }
            for (int at = topology.parent(position); at > Topology.ROOT; at = topology.parent(at)) {
                if (previous >= at) {
                    break;
                }
                reweigh(at);
            }
            previous = position;
        }
    }

    private boolean isNextWithin(Holding holding, int item) {
        return item + 1 < holding.size() && topology.contains(holding.position(item), holding.position(item + 1));
    }

    private boolean isWithin(int top, int position) {
        return top >= 0 && topology.contains(top, position);
    }

    private boolean isRowWithin(int top, int row) {
        return row < topology.rowCount() && topology.positionOfRow(row) < topology.end(top);
    }

    private long freeNow(int position) {
        int counted = countedTypes[topology.type(position)];
        return topology.totals().beneath(position, counted) - listedNow[topology.row(position)];
    }

    private void reweigh(int position) {
        if (position > Topology.ROOT && countedTypes[topology.type(position)] != NOT_STEERED) {
            setWeight(position, freeNow(position));
        }
    }

    private void setWeight(int position, long weight) {
        int row = topology.row(position);
        if (weights[row] != weight) {
            if (earlier != null) {
                earlier.add(position, weights[row]);
            }
            Siblings family = childrenOf(topology.parent(position));
            family.reweigh(numbers[position], weights[row], weight);
            weights[row] = weight;
        }
    }
}
