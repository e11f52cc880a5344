package dev.allot.jobspec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command to run in a slot. Tasks play no part in matching. Immutable.
 *
 * @param slot the label of a slot
 * @param count how many copies run for each {@code per}
 * @param resourceType the type that {@link Per#RESOURCE} counts, and otherwise null
 * @param countsWholeNodes whether {@link Per#RESOURCE} counts all that the job holds on the slot's nodes, in a slot or
 *     not, as the Flux job shell's {@code per-resource} option does
 */
public record Task(
        List<String> command,
        String slot,
        Per per,
        long count,
        @Nullable String resourceType,
        boolean countsWholeNodes) {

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
