package dev.allot.sim.trace;

import dev.allot.io.Timestamp;
import dev.allot.notation.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where in Slurm's log a replay begins.
 *
 * @param at null for the time that the log suggests
 * @param submissions for a snapshot, the {@code sbatch} options of jobs to add
 */
public record Outset(Kind kind, @Nullable Timestamp at, List<String> submissions) {
    public static final Outset AUTO = new Outset(Kind.WARM, null, List.of());

    /** The id of an added job is this and its number, from 1. */
    public static final String ADDED = "submit-";

    public enum Kind {
        /** At the first submission, on an empty machine. */
        COLD,
        /** When the export began, with the jobs that ran and waited then. */
        WARM,
        /** At the present, with only the jobs that run and wait. */
        SNAPSHOT
    }

    /** Reads {@code auto}, {@code off} or a date. */
    public static Outset parse(String text) {
        if (text.equalsIgnoreCase("off")) {
            return new Outset(Kind.COLD, null, List.of());
        }
        return text.equalsIgnoreCase("auto") ? AUTO : new Outset(Kind.WARM, date(text, "auto, off or "), List.of());
    }

    /** Takes null for the latest time in the snapshot. */
    public static Outset snapshot(@Nullable String now, List<String> submissions) {
        return new Outset(Kind.SNAPSHOT, now == null ? null : date(now, ""), submissions);
    }

    private static Timestamp date(String text, String others) {
        return Timestamp.parse(text.strip())
                .orElseThrow(() -> new InputException(InputException.quote(text) + " is not " + others
                        + "a date such as 2024-01-31 or 2024-01-31T08:00"));
    }

    public boolean isSnapshot() {
        return kind == Kind.SNAPSHOT;
    }
}
