package dev.allot.report;

import java.util.Locale;

/** How one row of a search stands to the target. */
enum Attainment {
    /** All of its interval is within the target. */
    MET("met"),
    /** Its interval holds the limit. */
    UNSURE("unsure"),
    MISSED("missed"),
    /** Jobs that could run do not, so its figure counts for nothing. */
    LOSES_JOBS("loses jobs");

    final String words;

    Attainment(String words) {
        this.words = words;
    }

    static Attainment of(Figure figure, FigureTarget target, int lostJobs) {
        double margin = figure.hasInterval() ? figure.margin() : 0;
        if (lostJobs > 0 || !figure.isKnown()) {
            return LOSES_JOBS;
        }
        return target.admits(figure.mean() + margin) ? MET : target.admits(figure.mean() - margin) ? UNSURE : MISSED;
    }

    boolean isPossible() {
        return this == MET || this == UNSURE;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
