package dev.allot.sim;

import dev.allot.notation.InputException;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What is settled before the clock starts: which requests can never run, and what a reservation holds. */
final class Admission {
    private final Trace trace;

    /** By request; empty for one that can run. */
    private final List<String> rejections = new ArrayList<>();

    /** By request: its {@link PlainUnits#count}. */
    private final int[] widths;

    private final Planner planner;

    Admission(Machine machine, Trace trace, Scenario scenario, Placer placer) {
        this.trace = trace;
        for (StatusChange change : trace.statusChanges()) {
            if (machine.graph().find(change.path()).length == 0) {
                throw new InputException(
                        change.location(), "the graph has no vertex " + InputException.quote(change.path()));
            }
        }
        Set<String> units = new TreeSet<>();
        widths = new int[trace.requests().size()];
        for (Request request : trace.requests()) {
            Optional<String> rejection = placer.rejection(request);
            rejections.add(rejection.map(reason -> "unsatisfiable: " + reason).orElse(""));
            if (rejection.isEmpty()) {
                PlainUnits asked = PlainUnits.of(request.jobspec());
                units.add(asked.type());
                widths[request.index()] = asked.count();
            }
        }
        Optional<String> obstacle = whyNotInterchangeable(units, machine, scenario);
        if (obstacle.isPresent() && scenario.reservations() == Reservations.AMOUNT) {
            throw new InputException("reservations cannot hold an amount, because " + obstacle.get());
        }
        if (obstacle.isPresent() || scenario.reservations() == Reservations.PINNED) {
            planner = new PinnedPlanner(placer, widths.length);
        } else {
            String unit = units.iterator().next();
            planner = new AmountPlanner(placer, unit, placer.available(unit, (int) machine.total(unit)));
        }
    }

    private Optional<String> whyNotInterchangeable(Set<String> units, Machine machine, Scenario scenario) {
        if (units.size() != 1 || units.contains(PlainUnits.OTHER.type())) {
            return Optional.of("the jobs do not all ask for plain cores, or all for plain nodes");
        }
        if (!trace.statusChanges().isEmpty()) {
            return Optional.of("vertices go down or up during the trace");
        }
        if (units.contains("core") && scenario.match().holdsWholeNodes()) {
            return Optional.of("policy " + scenario.match().name() + " gives whole nodes to jobs that ask for cores");
        }
        String unit = units.iterator().next();
        return machine.hasPoolsOf(unit)
                ? Optional.of("some " + unit + " vertices have a size other than 1")
                : Optional.empty();
    }

    Planner planner() {
        return planner;
    }

    Reservations reservations() {
        return planner instanceof AmountPlanner ? Reservations.AMOUNT : Reservations.PINNED;
    }

    /** Returns why a request can never run, or the empty string. */
    String rejection(Request request) {
        return rejections.get(request.index());
    }

    /** Returns fresh state for each job of the trace. */
    SimJob[] jobs() {
        SimJob[] jobs = new SimJob[trace.jobs().size()];
        for (int position = 0; position < jobs.length; position++) {
            TraceJob job = trace.jobs().get(position);
            jobs[position] = new SimJob(job, position, widths[job.request().index()]);
        }
        return jobs;
    }
}
