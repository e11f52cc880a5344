package dev.allot.emit.write;

import dev.allot.calendar.Holding;
import dev.allot.calendar.HoldingEdits;
import dev.allot.calendar.Use;
import dev.allot.emit.Emit;
import dev.allot.graph.index.Topology;
import dev.allot.match.state.Pick;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists what a job holds, filling in what its exclusive vertices shadow as far as {@link Emit} asks. */
public final class HoldingListing implements Listing {
    private final Holding holding;
    private final Topology topology;
    private final Emit emit;
    private final Supplier<List<Pick>> picks;
    private final BitSet listedVertices = new BitSet(0);
    private @Nullable Map<Integer, String> labels;
    private int nextItem;

    /** The picks give the vertices their labels, in the formats that show those. There may be none. */
    public HoldingListing(Holding holding, Emit emit, Supplier<List<Pick>> picks) {
        // A vertex is listed once, after all that lies in it.
        this.holding = holding.topology().isTree() ? holding : HoldingEdits.byFirstRoutes(holding.byVertex());
        this.emit = emit;
        this.picks = picks;
        topology = holding.topology();
    }

    @Override
    public void walk(Visitor visitor) {
        nextItem = 0;
        listedVertices.clear();
        if (holding.size() > 0) {
            visit(visitor, Topology.ROOT, 1, false, false, false);
        }
    }

    private void visit(
            Visitor visitor, int position, int depth, boolean parentExclusive, boolean heldAbove, boolean filledIn) {
        Use elsewhere = holdOverTwins(position);
        boolean held = heldAbove || elsewhere.isWhole();
        boolean shadowed = filledIn || isFilledIn(elsewhere);
        boolean isItem = hasItemBefore(position + 1);
        Use use = isItem ? holding.use(nextItem) : Use.PATH;
        long amount = isItem && !shadowed ? holding.amount(nextItem) : topology.size(position);
        nextItem += isItem ? 1 : 0;
        boolean exclusive = held || use.isWhole();
        boolean fillsIn = shadowed || isFilledIn(use);
        int end = topology.end(position);
        if (fillsIn && isListedInFull(position) && visitor.takesInFull(position)) {
            while (hasItemBefore(end)) {
                nextItem++;
            }
            return;
        }
        for (int child = position + 1; child < end && (fillsIn || hasItemBefore(end)); child = topology.end(child)) {
            if (!fillsIn) {
                child = topology.childToward(position, holding.position(nextItem));
            }
            boolean inherits = !topology.isSparedRoot(child) && !holding.isLeftOut(child);
            int run = hasItemBefore(child + 1) ? holding.length(nextItem) : 1;
            if (run > 1) {
                visitor.leaves(child, run, depth + 1, exclusive && inherits);
                nextItem++;
                child += run - 1;
            } else if (hasItemBefore(topology.end(child)) || (inherits && !wasListed(child))) {
                visit(visitor, child, depth + 1, exclusive, exclusive && inherits, fillsIn && inherits);
            }
        }
        if (!wasListed(position)) {
            visitor.vertex(position, depth, amount, exclusive, parentExclusive && held);
        }
        if (!topology.isTree()) {
            listedVertices.set(topology.vertex(position));
        }
    }

    private boolean isFilledIn(Use use) {
        return emit == Emit.SHADOWED ? use.isWhole() : emit == Emit.EXPLICIT && use == Use.DECLARED_WHOLE;
    }

    /** A vertex is listed by the first route that reaches it, which need not be the one by which it is held. */
    private Use holdOverTwins(int position) {
        Use strongest = Use.PATH;
        for (int twin = topology.nextTwin(position); twin != position; twin = topology.nextTwin(twin)) {
            for (int at = holding.shadows(twin) ? topology.parent(twin) : Topology.TOP;
                    at > Topology.TOP;
                    at = topology.parent(at)) {
                int item = holding.indexOf(at);
                strongest = item >= 0 && holding.use(item).compareTo(strongest) > 0 ? holding.use(item) : strongest;
            }
        }
        return strongest;
    }

    private boolean hasItemBefore(int end) {
        return nextItem < holding.size() && holding.position(nextItem) < end;
    }

    private boolean wasListed(int position) {
        return !topology.isTree() && listedVertices.get(topology.vertex(position));
    }

    private boolean isListedInFull(int position) {
        for (int item = nextItem;
                item < holding.size() && topology.contains(position, holding.position(item));
                item++) {
            if (topology.isSpared(holding.position(item))) {
                return false;
            }
        }
        return topology.isTree() && !holding.hasLeftOutWithin(position);
    }

    @Override
    public Map<String, Map<String, String>> annotations(int position) {
        if (labels == null) {
            labels = new HashMap<>();
            collectLabels(picks.get(), labels);
        }
        String label = labels.get(topology.vertex(position));
        boolean isMarked = looksPassedThrough(position);
        if (label == null && !isMarked) {
            return Map.of();
        }
        Map<String, String> notes = new TreeMap<>(isMarked ? Map.of("use", "shared") : Map.of());
        if (label != null) {
            notes.put("label", label);
        }
        return Map.of("ephemeral", notes);
    }

    /** A reader takes a vertex that is not exclusive to be shared only if nothing beneath it is listed. */
    private boolean looksPassedThrough(int position) {
        int item = topology.row(position) < 0 ? -1 : holding.indexOf(position);
        if (item < 0 || holding.use(item).isWhole() || holding.isCovered(item)) {
            return false;
        }
        return !topology.isTree()
                || (item + 1 < holding.size() && topology.contains(position, holding.position(item + 1)));
    }

    private void collectLabels(List<Pick> picks, Map<Integer, String> labels) {
        for (Pick pick : picks) {
            String label = pick.entry().label();
            if (!pick.isSlot() && label != null && !label.isEmpty()) {
                labels.put(topology.vertex(pick.position()), label);
            }
            collectLabels(pick.parts(), labels);
        }
    }
}
