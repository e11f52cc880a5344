package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.graph.ResourceGraph;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job as it now stands.
 *
 * @param job null if it was refused
 * @param held what it holds or has reserved; null if nothing, or if that is not asked
 * @param reason what keeps its request from starting now; null unless it is reserved or was refused, and that is asked
 */
record JobReport(
        long id,
        @Nullable Job job,
        String request,
        long nanos,
        @Nullable Allocation held,
        @Nullable Explanation reason) {

    String state() {
        return job == null ? "REFUSED" : job.state().name();
    }

    /** Returns how much is held of each type, in the graph's order of types. */
    static Map<String, Long> amounts(Allocation held, ResourceGraph graph) {
        Map<String, Long> amounts = new LinkedHashMap<>();
        for (int type = 0; type < graph.typeCount(); type++) {
            long amount = held.amount(graph.typeName(type));
            if (amount > 0) {
                amounts.put(graph.typeName(type), amount);
            }
        }
        return amounts;
    }
}
