package dev.allot.sim.trace;

import java.util.List;
import java.util.Map;

/**
 * A workload, whatever format it came in. Immutable, so simulations can share it.
 *
 * @param name what messages call the file
 * @param jobs in submit order, ties in file order
 * @param requests the distinct requests of the jobs, by {@link Request#index}
 * @param statusChanges in time order, ties in file order
 * @param processors the size of the machine that the file states, or 0
 * @param skipped how many records were left out, by reason
 * @param adjusted how many records were changed to make them usable, by what was done
 */
public record Trace(
        String name,
        List<TraceJob> jobs,
        List<Request> requests,
        List<StatusChange> statusChanges,
        long processors,
        Map<String, Integer> skipped,
        Map<String, Integer> adjusted) {}
