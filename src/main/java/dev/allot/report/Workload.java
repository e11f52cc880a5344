package dev.allot.report;

import dev.allot.sim.Machine;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.whatif.Testbed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What was replayed, and on what.
 *
 * @param trace the file's name
 * @param skipped how many records were left out, by reason
 * @param adjusted how many records were changed, by what was done
 * @param machine the amount of each resource type whose use is measured
 * @param unused the log's columns that had no effect
 * @param warnings those of the machine's file
 * @param site its name; empty for none
 * @param unmodelled the site's settings that affect a schedule but not a replay
 * @param origin the site's date at the clock's zero, in seconds since 1970; or {@link Trace#UNDATED}
 */
public record Workload(
        String trace,
        int kept,
        Map<String, Integer> skipped,
        Map<String, Integer> adjusted,
        Map<String, Amount> machine,
        List<String> unused,
        List<String> notes,
        List<String> warnings,
        String site,
        List<String> unmodelled,
        long origin) {
    /** A total, in a unit that is empty for a plain count. */
    public record Amount(long total, String unit) {}

    static Workload of(Testbed testbed) {
        Trace trace = testbed.trace();
        Trace.Remarks remarks = trace.remarks();
        return new Workload(
                trace.name(),
                trace.jobs().size(),
                remarks.skipped(),
                remarks.adjusted(),
                amountsOf(testbed.machine()),
                remarks.unused(),
                remarks.notes(),
                testbed.warnings(),
                trace.site().name(),
                trace.site().unmodelled(),
                trace.origin() == Trace.UNDATED
                        ? Trace.UNDATED
                        : trace.dateAt(0).clock());
    }

    static Map<String, Amount> amountsOf(Machine machine) {
        Map<String, Amount> totals = new LinkedHashMap<>();
        machine.meteredTypes().forEach(type -> totals.put(type, new Amount(machine.total(type), machine.unit(type))));
        return totals;
    }
}
