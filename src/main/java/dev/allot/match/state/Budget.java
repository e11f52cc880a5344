package dev.allot.match.state;

/** The work done for one request. Visits are only counted; steps of backtracking are limited. */
public final class Budget {
    private long stepsLeft;
    private boolean spent;
    private long visits;

    public Budget(long steps) {
        stepsLeft = steps;
    }

    /** Pays for backtracking; false once the budget has run out or the thread is interrupted. */
    public boolean spend(long steps) {
        stepsLeft -= steps;
        spent |= stepsLeft < 0 || Thread.currentThread().isInterrupted();
        return !spent;
    }

    /** Returns whether the budget has run out, after which a failure proves nothing. */
    public boolean isSpent() {
        return spent;
    }

    public long stepsLeft() {
        return Math.max(0, stepsLeft);
    }

    /** Starts afresh with so many steps. Whatever failed while the budget was spent must not be taken as proved. */
    public void renew(long steps) {
        stepsLeft = steps;
        spent = false;
    }

    /**
     * Runs a search on at most so many of the steps that are left, and returns whether it came to its end. Running out
     * of those spends no more than them.
     */
    public boolean within(long steps, Runnable search) {
        if (spent) {
            return false;
        }
        long kept = Math.max(0, stepsLeft - steps);
        stepsLeft -= kept;
        search.run();
        boolean ended = !spent;
        renew(kept + stepsLeft());
        return ended;
    }

    public void countVisit() {
        visits++;
    }

    public long visits() {
        return visits;
    }
}
