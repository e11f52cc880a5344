package dev.allot.report;

import dev.allot.sim.Machine;
import dev.allot.sim.trace.Trace;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What was replayed, and on what.
 *
 * @param trace the file's name
 * @param skipped how many records were left out, by reason
 * @param adjusted how many records were changed, by what was done
 * @param machine the amount of each resource type whose use is measured
 */
public record Workload(
        String trace,
        int kept,
        Map<String, Integer> skipped,
        Map<String, Integer> adjusted,
        Map<String, Amount> machine) {

    /** A total, in a unit that is empty for a plain count. */
    public record Amount(long total, String unit) {}

    public static Workload of(Trace trace, Machine machine) {
        Map<String, Amount> totals = new LinkedHashMap<>();
        machine.meteredTypes().forEach(type -> totals.put(type, new Amount(machine.total(type), machine.unit(type))));
        return new Workload(trace.name(), trace.jobs().size(), trace.skipped(), trace.adjusted(), totals);
    }
}
