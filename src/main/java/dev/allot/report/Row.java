package dev.allot.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One what-if and its runs, of which the first has the trace's own submit times. */
public record Row(Label label, List<Run> repeats) {
    public Run first() {
        return repeats.get(0);
    }

    /** Returns the settings that it shares with every other row. */
    Label common() {
        Map<String, String> common = new LinkedHashMap<>(first().settings());
        common.keySet().removeAll(label.settings().keySet());
        return new Label(common);
    }
}
