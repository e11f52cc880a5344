package dev.allot.sim;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The queue rules as docs/simulate.md states them, with pinned reservations and no shortcut: every question goes to the
 * scheduler afresh. Jobs that can never run are left out by the caller.
 */
final class PlainQueue {
    private final Scheduler scheduler;
    private final Trace trace;
    private final String policy;
    private final int depth;
    private final List<TraceJob> waiting = new ArrayList<>();
    private final Map<TraceJob, Allocation> reserved = new LinkedHashMap<>();
    private final Map<TraceJob, Allocation> running = new LinkedHashMap<>();
    private final Map<String, String> results = new TreeMap<>();

    PlainQueue(Scheduler scheduler, Trace trace, String policy, int depth) {
        this.scheduler = scheduler;
        this.trace = trace;
        this.policy = policy;
        this.depth = depth;
    }

    /** Returns the start and the hosts of each job, by its id. */
    Map<String, String> replay(List<TraceJob> jobs) {
        boolean eachEvent = !policy.equals("conservative");
        for (long now = 0; results.size() < jobs.size(); now++) {
            long time = now;
            scheduler.advanceTo(now);
            List<Supplier<Boolean>> events = new ArrayList<>();
            trace.statusChanges().stream()
                    .filter(change -> change.time() == time)
                    .forEach(change -> events.add(() -> changeStatus(change)));
            jobs.stream().filter(job -> job.submit() == time).forEach(job -> events.add(() -> !waiting.add(job)));
            running.forEach((job, held) -> {
                if (held.start() + job.runTime() == time) {
                    events.add(() -> finish(job));
                }
            });
            boolean due = reserved.values().stream().anyMatch(held -> held.start() == time);
            for (Supplier<Boolean> event : events) {
                boolean freed = event.get();
                if (eachEvent) {
                    pass(freed);
                }
            }
            if (!eachEvent && (due || !events.isEmpty())) {
                pass(true);
            }
            List.copyOf(reserved.keySet()).stream()
                    .filter(job -> reserved.get(job).start() == time)
                    .forEach(job -> started(job, reserved.remove(job)));
        }
        return results;
    }

    private boolean changeStatus(StatusChange change) {
        scheduler.setStatus(change.path(), change.up());
        if (!change.up()) {
            dropReservations();
        }
        return change.up();
    }

    private boolean finish(TraceJob job) {
        scheduler.forget(running.remove(job).jobId());
        return true;
    }

    private void pass(boolean freed) {
        if (policy.endsWith("compress")) {
            for (TraceJob job : waiting) {
                if (!reserved.containsKey(job) || (freed && reserved.get(job).start() > scheduler.now())) {
                    reserve(job);
                }
            }
            return;
        }
        dropReservations();
        List<TraceJob> line = List.copyOf(waiting);
        for (int i = 0; i < line.size(); i++) {
            TraceJob job = line.get(i);
            if (scheduler.allocate(jobspec(job)) instanceof Outcome.Granted granted) {
                started(job, granted.allocation());
            } else if (depth == 0 || line.subList(i, line.size()).stream().noneMatch(this::fits)) {
                // Under the policy first a reservation steers later choices, so none may be made that the rules omit.
                return;
            } else if (reserved.size() < depth) {
                reserve(job);
            }
        }
    }

    private boolean fits(TraceJob job) {
        return scheduler.match(jobspec(job)) instanceof Outcome.Granted;
    }

    private void reserve(TraceJob job) {
        Allocation before = reserved.get(job);
        if (before != null) {
            scheduler.forget(before.jobId());
        }
        Outcome outcome = scheduler.allocateOrReserve(jobspec(job));
        if (before != null && outcome.orElseThrow().start() != before.start()) {
            reserved.remove(job);
        }
        if (outcome instanceof Outcome.Granted granted) {
            reserved.put(job, granted.allocation());
        }
    }

    private void dropReservations() {
        reserved.values().forEach(held -> scheduler.forget(held.jobId()));
        reserved.clear();
    }

    private void started(TraceJob job, Allocation allocation) {
        waiting.remove(job);
        running.put(job, allocation);
        results.put(job.id(), allocation.start() + " on " + allocation.hosts());
    }

    private static Jobspec jobspec(TraceJob job) {
        return job.request().jobspec().withDuration(job.estimate());
    }
}
