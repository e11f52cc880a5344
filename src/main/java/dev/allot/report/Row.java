package dev.allot.report;

import java.util.List;

/** One what-if and its runs, of which the first has the trace's own submit times. */
public record Row(Label label, List<Run> repeats) {
    public Run first() {
        return repeats.get(0);
    }
}
