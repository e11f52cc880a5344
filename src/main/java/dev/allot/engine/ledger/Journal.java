package dev.allot.engine.ledger;

import dev.allot.engine.Engine;
import dev.allot.graph.index.Topology;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The steps by which a ledger can go back. The exported {@code History} says what each method does.
 *
 * <p>The idea: a step keeps only the earlier values of what it changed, so it costs about as much as the change did.
 */
public final class Journal {

    public static final int MAX_STEPS = 100;

    /** A step that attached or removed vertices keeps a whole graph, so older ones go when those have more than this. */
    private static final long MAX_VERTICES_KEPT = 5_000_000;

    private final Ledger ledger;

    /** The newest first. */
    private final Deque<Patch> steps;

    private Engine engine;
    private Patch outline;

    public Journal(Ledger ledger, List<Patch> newestFirst) {
        this.ledger = ledger;
        steps = new ArrayDeque<>(newestFirst);
        engine = ledger.engine();
        outline = Patch.outline(ledger);
        takeStep();
    }

    public static Journal fromJson(String json) {
        return HistoryImage.read(json);
    }

    public String toJson() {
        if (hasChanges()) {
            throw new IllegalStateException("the step has not ended");
        }
        return HistoryImage.write(ledger, steps);
    }

    public Ledger ledger() {
        return ledger;
    }

    public int size() {
        return steps.size();
    }

    public boolean hasChanges() {
        return ledger.hasChanges() || !outline.suits(ledger.engine());
    }

    public void endStep() {
        steps.addFirst(takeStep());
        if (steps.size() > MAX_STEPS) {
            steps.removeLast();
        }
        if (!steps.getFirst().topology().equals(engine.topology())) {
            dropLargeGraphs();
        }
    }

    private void dropLargeGraphs() {
        while (steps.size() > 1
                && steps.stream()
                                .map(Patch::topology)
                                .distinct()
                                .mapToLong(Topology::count)
                                .sum()
                        > MAX_VERTICES_KEPT) {
            steps.removeLast();
        }
    }

    public void revert() {
        if (hasChanges()) {
            goBackTo(takeStep());
        }
    }

    public boolean undo() {
        revert();
        if (steps.isEmpty()) {
            return false;
        }
        goBackTo(steps.removeFirst());
        return true;
    }

    private void goBackTo(Patch earlier) {
        earlier.applyTo(ledger);
        takeStep();
    }

    private Patch takeStep() {
        boolean isReplaced = !engine.equals(ledger.engine());
        Patch step = outline.with(ledger.takeChanges(), engine.matcher().takeEarlierWeights(isReplaced));
        if (isReplaced) {
            engine = ledger.engine();
            engine.matcher().takeEarlierWeights(false);
        }
        outline = Patch.outline(ledger);
        return step;
    }
}
