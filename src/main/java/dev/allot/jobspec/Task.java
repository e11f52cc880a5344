package dev.allot.jobspec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command to run in a slot. Tasks play no part in matching. Immutable.
 *
 * @param slot the label of a slot
 * @param count how many copies run for each {@code per}
 * @param resourceType the type that {@link Per#RESOURCE} counts, and otherwise null
 */
public record Task(
        List<String> command,
        String slot,
        Per per,
        long count,
        @Nullable String resourceType) {

    /** What a task's count applies to. */
    public enum Per {
        /** Each instance of the slot. */
        SLOT,
        /** Each resource of one type in the slot. */
        RESOURCE,
        /** The whole job. */
        TOTAL
    }

    /** Copies the list. */
    public Task {
        command = List.copyOf(command);
    }
}
