package dev.allot;

import dev.allot.engine.ledger.Journal;
import dev.allot.notation.InputException;
import java.util.List;

/** Lets a scheduler go back, step by step, and writes it out with those steps. A scheduler has at most one history. */
public final class History {
    /** The most steps that can be taken back. */
    public static final int MAX_STEPS = Journal.MAX_STEPS;

    private final Scheduler scheduler;
    private final Journal journal;

    /** Begins the first step. */
    public History(Scheduler scheduler) {
        this(scheduler, new Journal(scheduler.ledger(), List.of()));
    }

    private History(Scheduler scheduler, Journal journal) {
        this.scheduler = scheduler;
        this.journal = journal;
    }

    /**
     * Reads what {@link #toJson} wrote. The scheduler answers as that one would have; only its counts of cost differ.
     *
     * @throws InputException if the text is no such thing, or names a match policy that cannot be found
     */
    public static History fromJson(String json) {
        Journal journal = Journal.fromJson(json);
        return new History(new Scheduler(journal.ledger()), journal);
    }

    /** Returns the scheduler's whole state and the steps that have ended, as one line of versioned JSON. */
    public String toJson() {
        return journal.toJson();
    }

    /** Returns the scheduler. */
    public Scheduler scheduler() {
        return scheduler;
    }

    /** Returns how many steps can be taken back. */
    public int size() {
        return journal.size();
    }

    /** Returns whether anything has changed since the last step ended. */
    public boolean hasChanges() {
        return journal.hasChanges();
    }

    /** Makes a step of the changes since the last, even if there are none. */
    public void endStep() {
        journal.endStep();
    }

    /** Takes back the changes since the last step ended. */
    public void revert() {
        journal.revert();
    }

    /** Takes back those and the last step. Returns false if there was no step. */
    public boolean undo() {
        return journal.undo();
    }
}
