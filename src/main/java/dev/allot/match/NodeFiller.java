package dev.allot.match;

import dev.allot.calendar.Runs;
import dev.allot.inventory.NodeKind;
import dev.allot.match.need.Need;
import dev.allot.match.order.Orders;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFill;
import dev.allot.match.state.Pick;
import dev.allot.match.state.Window;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Fills given nodes for an entry of nodes, in one window.
 *
 * <p>The idea: it searches one node, and takes the same of those that follow. That is what a search of them would find if the
 * entry is counted exactly, the policy goes by scores alone, and the nodes are alike in kind, in what is held and in how
 * their scores differ.
 */
final class NodeFiller {
    private final MachineState machine;
    private final Runs runs;
    private final ScoreOrders scores;
    private final Attempts attempts;
    private final Need need;
    private final Window window;
    private final boolean mayRepeat;
    private final boolean choosesInside;

    // The last node that was searched, and the last sheet that was found to hold the same.
    private @Nullable NodeFill fill;
    private int sample;
    private long[] held = {};
    private long stamp;

    NodeFiller(MachineState machine, Orders orders, Attempts attempts, Need need, Window window, boolean isExact) {
        this.machine = machine;
        this.attempts = attempts;
        this.need = need;
        this.window = window;
        runs = machine.calendar.runs();
        scores = orders.scores();
        mayRepeat = isExact && orders.goesByScores();
        choosesInside = need.members().length > 0;
    }

    /** Returns what the entry takes of a node that it may use, or null if that does not serve. */
    @Nullable
    NodeFill fill(int number) {
        if (fill != null && mayRepeat && isLikeSample(number)) {
            return fill;
        }
        sample = number;
        held = runs.held(number, window.start(), window.end());
        stamp = runs.sheet(number).stamp();
        Pick pick = need.share().gauge(runs.kind(number)).count(held) > 0
                ? attempts.onNode(need, machine.topology.nodes().position(number), window)
                : null;
        fill = pick == null ? null : new NodeFill(machine, need, pick);
        return fill;
    }

    private boolean isLikeSample(int number) {
        NodeKind kind = runs.kind(number);
        if (kind.id != runs.kind(sample).id) {
            return false;
        }
        if (choosesInside
                && (scores.patternOf(number) != scores.patternOf(sample)
                        || !need.share().gauge(kind).hasSinglePools())) {
            return false;
        }
        long other = runs.sheet(number).stamp();
        if (other != stamp && !Arrays.equals(held, runs.held(number, window.start(), window.end()))) {
            return false;
        }
        stamp = other;
        return true;
    }
}
