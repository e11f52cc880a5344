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

    public void countVisit() {
        visits++;
    }

    public long visits() {
        return visits;
    }
}
