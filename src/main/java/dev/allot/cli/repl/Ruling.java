package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one request.
 *
 * @param jobId the id that it used, or that the next request to be booked will
 * @param resources what was granted, as printed; empty if nothing was, or only satisfiability was asked
 * @param reason why it was refused; null if it was not, or no reasons are given
 */
record Ruling(
        MatchMode mode,
        long jobId,
        Outcome outcome,
        String resources,
        @Nullable Explanation reason,
        long nanos,
        long visits) {

    /** In place of the visits, for resources that were named and not searched for. */
    static final long NO_SEARCH = -1;

    /** Returns what became of a request that was granted. */
    String state(Allocation allocation, long now) {
        return !mode.books() ? "MATCHED" : allocation.start() <= now ? "ALLOCATED" : "RESERVED";
    }
}
