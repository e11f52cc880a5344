package dev.allot.report;

import dev.allot.sim.Scenario;
import dev.allot.sim.whatif.Testbed;
import dev.allot.sim.whatif.WhatIf;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One row of a sweep, ready to run.
 *
 * @param scenarios gives each run policies of its own
 * @param settings the options that were varied or that change the workload, by name
 */
public record Trial(Testbed testbed, WhatIf whatIf, Supplier<Scenario> scenarios, Map<String, String> settings) {
    /** Returns about how many steps of progress one run makes. */
    long steps() {
        long end = whatIf.measured(testbed.trace()).to();
        return testbed.trace().jobs().stream().filter(job -> job.submit() < end).count();
    }
}
