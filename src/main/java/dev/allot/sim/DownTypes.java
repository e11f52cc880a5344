package dev.allot.sim;

import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Count;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import java.util.ArrayList;
import java.util.List;

/** Finds the types of resource that jobs need and that are down from a replay's beginning to its end. */
public final class DownTypes {
    private DownTypes() {}

    /** Returns a warning for each. */
    public static List<String> warnings(Machine machine, Trace trace) {
        long first = trace.jobs().get(0).submit();
        List<StatusChange> changes = trace.statusChanges().stream()
                .filter(change -> change.up() || change.time() <= first)
                .toList();
        if (machine.isAllUp() && changes.stream().allMatch(StatusChange::up)) {
            return List.of();
        }
        Scheduler atBest = Scheduler.of(machine.graph());
        for (StatusChange change : changes) {
            change.verticesIn(machine.graph());
            atBest.setStatus(change.path(), change.up());
        }
        List<String> warnings = new ArrayList<>();
        for (String type : machine.types()) {
            Resource one = new Resource(type, Count.of(1), null, false, null, null, List.of());
            long jobs = atBest.fits(new Jobspec(List.of(one), List.of(), 1, Constraint.ALWAYS, null))
                    ? 0
                    : trace.jobs().stream()
                            .filter(job -> job.request().asksFor(type))
                            .count();
            if (jobs > 0) {
                warnings.add("warning: every " + type + " is down, and the trace brings none up; " + jobs + " of its "
                        + trace.jobs().size() + " jobs need one, and will never start");
            }
        }
        return warnings;
    }
}
