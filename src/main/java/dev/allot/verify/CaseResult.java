package dev.allot.verify;

import java.time.Duration;
import java.util.List;

/**
 * How one run of a case went.
 *
 * @param about what the case says of itself, or nothing
 * @param differences for an updated case, how it differed from what used to be expected
 * @param notes what else its owner should know, one line each
 */
public record CaseResult(
        String name, String about, State state, Differences differences, List<String> notes, Duration took) {

    /** How it ended. */
    public enum State {
        PASSED,
        FAILED,
        UPDATED,
        NOT_RUN;

        public long countIn(List<CaseResult> results) {
            return results.stream().filter(result -> result.state == this).count();
        }
    }
}
