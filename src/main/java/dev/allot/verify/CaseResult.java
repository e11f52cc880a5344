package dev.allot.verify;

import java.time.Duration;
import java.util.List;

/**
 * How one case went.
 *
 * @param about what the case says of itself, or nothing
 * @param differences one line each; for an updated case, how it differed from what used to be expected
 * @param updated whether its expected file was written
 */
public record CaseResult(String name, String about, List<String> differences, boolean updated, Duration took) {
    public boolean failed() {
        return !updated && !differences.isEmpty();
    }
}
