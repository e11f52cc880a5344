package dev.allot.match;

import dev.allot.calendar.Hashes;
import dev.allot.calendar.Runs;
import dev.allot.inventory.NodeKind;
import dev.allot.match.need.Need;
import dev.allot.match.order.Orders;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFill;
import dev.allot.match.state.Pick;
import dev.allot.match.state.Window;
import org.jspecify.annotations.Nullable;

/**
 * Fills given nodes for an entry of nodes.
 *
 * <p>The idea: a node that is like one that was searched gets the same. That is what a search would find if the entry is
 * counted exactly, the policy does not see the load, and the two are alike in kind, in what is held and in the order of their parts.
 */
final class NodeFiller {
    /** More would outlive the young generation, and cost more to collect than they save. */
    private static final int KEPT = 1 << 11;

    private final MachineState machine;
    private final Runs runs;
    private final Orders orders;

    // By the hash of all that a fill depends on.
    private final long[] hashes = new long[KEPT];
    private final @Nullable NodeFill[] fills = new NodeFill[KEPT];

    NodeFiller(MachineState machine, Orders orders) {
        this.machine = machine;
        this.orders = orders;
        runs = machine.calendar.runs();
    }

    /** Sets what the entry takes of each of a range of some nodes that it may use; false if one does not serve. */
    boolean fill(MatchQuery query, Window window, int[] numbers, int from, int to, NodeFill[] into) {
        Need need = query.soleEntry();
        boolean mayRepeat = query.isExact() && !machine.rules.policy().seesLoad();
        boolean choosesInside = need.members().length > 0;
        NodeFill fill = null;
        long state = 0;
        for (int i = from; i < to; i++) {
            int number = numbers[i];
            NodeKind kind = runs.kind(number);
            boolean repeats =
                    mayRepeat && (!choosesInside || need.share().gauge(kind).hasSinglePools());
            long likeness = kind.id + (repeats && choosesInside ? orders.patternOf(number) : 0);
            if (fill == null
                    || !repeats
                    || state != likeness + runs.sheet(number).stamp()) {
                state = likeness + runs.sheet(number).stamp();
                long[] held = runs.held(number, window.start(), window.end());
                if (need.share().gauge(kind).count(held) == 0) {
                    return false;
                }
                fill = repeats ? recall(query, window, number, likeness, held) : search(query, window, number);
                if (fill == null) {
                    return false;
                }
            }
            into[i] = fill;
        }
        return true;
    }

    private @Nullable NodeFill recall(MatchQuery query, Window window, int number, long likeness, long[] held) {
        long hash = Hashes.mix(query.soleEntry().signature().hashCode(), likeness);
        for (long column : held) {
            hash = Hashes.mix(hash, column);
        }
        int slot = (int) hash & (KEPT - 1);
        NodeFill known = fills[slot];
        if (known == null || hashes[slot] != hash || !known.isFor(query.soleEntry())) {
            known = search(query, window, number);
            hashes[slot] = hash;
            fills[slot] = known;
        }
        return known;
    }

    private @Nullable NodeFill search(MatchQuery query, Window window, int number) {
        Need need = query.soleEntry();
        Pick pick = query.attempts().onNode(need, machine.topology.nodes().position(number), window);
        return pick == null ? null : new NodeFill(machine, need, pick);
    }
}
