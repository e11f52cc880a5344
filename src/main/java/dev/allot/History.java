package dev.allot;

import dev.allot.graph.index.Topology;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Lets a scheduler go back, step by step, and writes it out with those steps. A scheduler has at most one history.
 *
 * <p>The idea: a step keeps only the earlier values of what it changed, so it costs about as much as the change did.
 */
public final class History {
    /** The most steps that can be taken back. */
    public static final int MAX_STEPS = 100;

    /** A step that attached or removed vertices keeps a whole graph, so older ones go when those have more than this. */
    private static final long MAX_VERTICES_KEPT = 5_000_000;

    private final Scheduler scheduler;

    /** The newest first. */
    private final Deque<Patch> steps;

    private IndexedMachine machine;
    private Patch outline;

    /** Begins the first step. */
    public History(Scheduler scheduler) {
        this(scheduler, List.of());
    }

    History(Scheduler scheduler, List<Patch> newestFirst) {
        this.scheduler = scheduler;
        steps = new ArrayDeque<>(newestFirst);
        machine = scheduler.machine();
        outline = Patch.outline(scheduler);
        takeStep();
    }

    /**
     * Reads what {@link #toJson} wrote. The scheduler answers as that one would have; only its counts of cost differ.
     *
     * @throws InputException if the text is no such thing, or names a match policy that cannot be found
     */
    public static History fromJson(String json) {
        return HistoryImage.read(json);
    }

    /** Returns the scheduler's whole state and the steps that have ended, as one line of versioned JSON. */
    public String toJson() {
        if (hasChanges()) {
            throw new IllegalStateException("the step has not ended");
        }
        return HistoryImage.write(scheduler, steps);
    }

    /** Returns the scheduler. */
    public Scheduler scheduler() {
        return scheduler;
    }

    /** Returns how many steps can be taken back. */
    public int size() {
        return steps.size();
    }

    /** Returns whether anything has changed since the last step ended. */
    public boolean hasChanges() {
        return scheduler.ledger().hasChanges() || !outline.suits(scheduler.machine());
    }

    /** Makes a step of the changes since the last, even if there are none. */
    public void endStep() {
        steps.addFirst(takeStep());
        if (steps.size() > MAX_STEPS) {
            steps.removeLast();
        }
        if (!steps.getFirst().topology().equals(machine.topology())) {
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

    /** Takes back the changes since the last step ended. */
    public void revert() {
        if (hasChanges()) {
            goBackTo(takeStep());
        }
    }

    /** Takes back those and the last step. Returns false if there was no step. */
    public boolean undo() {
        revert();
        if (steps.isEmpty()) {
            return false;
        }
        goBackTo(steps.removeFirst());
        return true;
    }

    private void goBackTo(Patch earlier) {
        earlier.applyTo(scheduler);
        takeStep();
    }

    private Patch takeStep() {
        boolean isReplaced = !machine.equals(scheduler.machine());
        Patch step =
                outline.with(scheduler.ledger().takeChanges(), machine.matcher().takeEarlierWeights(isReplaced));
        if (isReplaced) {
            machine = scheduler.machine();
            machine.matcher().takeEarlierWeights(false);
        }
        outline = Patch.outline(scheduler);
        return step;
    }
}
