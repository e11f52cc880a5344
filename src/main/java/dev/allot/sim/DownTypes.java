package dev.allot.sim;

import dev.allot.engine.Engine;
import dev.allot.engine.EngineOptions;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Count;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds the types of resource that jobs need and that are down from a replay's beginning to its end. */
public final class DownTypes {
    private DownTypes() {}

    /** Returns a warning for each. */
    public static List<String> warnings(Machine machine, Trace trace) {
        long first = trace.jobs().isEmpty() ? 0 : trace.jobs().get(0).submit();
        List<StatusChange> changes = trace.statusChanges().stream()
                .filter(change -> change.cap() == null && (change.up() || change.time() <= first))
                .toList();
        if (machine.isAllUp() && changes.stream().allMatch(StatusChange::up)) {
            return List.of();
        }
        Engine atBest = Engine.of(machine.inventory(), EngineOptions.DEFAULT.policy());
        for (StatusChange change : changes) {
            change.verticesIn(machine.graph());
            atBest.setStatus(change.path(), change.up());
        }
        List<String> warnings = new ArrayList<>();
        for (String type : machine.types()) {
            if (machine.inventory().topology().feedsOf(machine.graph().typeNamed(type)) != null) {
                continue;
            }
            if (!has(atBest, type, Constraint.ALWAYS)) {
                warn(type, trace, job -> job.request().asksFor(type), warnings);
                continue;
            }
            trace.site().queues().forEach((name, queue) -> {
                if (!has(atBest, type, queue.nodes()) && exists(atBest, type, queue.nodes())) {
                    warn(
                            type + " of the queue " + name,
                            trace,
                            job -> job.request().asksFor(type) && isOnlyIn(queue, job, trace.site()),
                            warnings);
                }
            });
        }
        return warnings;
    }

    private static boolean has(Engine engine, String type, Constraint nodes) {
        return engine.matcher().fitsNow(engine.matcher().compile(one(type, nodes)), 1);
    }

    private static boolean exists(Engine engine, String type, Constraint nodes) {
        return !engine.matcher().isUnsatisfiable(engine.matcher().compile(one(type, nodes)));
    }

    private static Jobspec one(String type, Constraint nodes) {
        return new Jobspec(
                List.of(new Resource(type, Count.of(1), null, false, null, null, List.of())),
                List.of(),
                1,
                nodes,
                null);
    }

    private static boolean isOnlyIn(Partition queue, TraceJob job, Site site) {
        List<String> named = job.terms().queues();
        return named.size() <= 1 && queue.equals(site.queue(named.isEmpty() ? "" : named.get(0)));
    }

    private static void warn(String what, Trace trace, Predicate<TraceJob> needsOne, List<String> warnings) {
        long jobs = trace.jobs().stream().filter(needsOne).count();
        if (jobs > 0) {
            warnings.add("warning: every " + what + " is down, and the trace brings none up; " + jobs + " of its "
                    + trace.jobs().size() + " jobs need one, and will never start");
        }
    }
}
