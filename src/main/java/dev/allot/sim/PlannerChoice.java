package dev.allot.sim;

import dev.allot.Scheduler;
import dev.allot.notation.InputException;
import dev.allot.queue.job.PlainUnits;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.slurm.SlurmPolicy;
import dev.allot.sim.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Whether a replay's reservations can hold an amount. That takes the whole trace, which the queue never sees. */
final class PlannerChoice {
    private PlannerChoice() {}

    /**
     * Returns the units that all jobs draw on, or null if reservations are to name their resources.
     *
     * @throws InputException if the scenario asks for amounts, and units are not interchangeable
     */
    static @Nullable PlainUnits stock(
            Machine machine, Trace trace, Scenario scenario, Submitter submitter, Scheduler scheduler) {
        if (scenario.reservations() == Reservations.PINNED) {
            return null;
        }
        Optional<String> bound = whyBoundToNodes(trace, scenario, submitter.rules());
        Placer placer = new Placer(scheduler, MatchMeter.NONE);
        Set<String> units = new TreeSet<>();
        for (RequestKind kind : bound.isEmpty() ? submitter.kindsInQueues() : List.<RequestKind>of()) {
            if (!units.contains(kind.units().type()) && placer.rejection(kind).isEmpty()) {
                units.add(kind.units().type());
            }
        }
        Optional<String> obstacle = bound.isPresent() ? bound : whyNotInterchangeable(units, machine, trace, scenario);
        if (obstacle.isEmpty()) {
            String unit = units.iterator().next();
            return new PlainUnits(unit, (int) machine.total(unit));
        }
        if (scenario.reservations() == Reservations.AMOUNT) {
            throw new InputException("reservations cannot hold an amount, because " + obstacle.get());
        }
        return null;
    }

    private static Optional<String> whyBoundToNodes(Trace trace, Scenario scenario, QueueRules rules) {
        if (scenario.queue() instanceof SlurmPolicy) {
            return Optional.of("the slurm queue reserves whole nodes");
        }
        boolean bound = !trace.reservations().isEmpty()
                || !rules.fabrics().isEmpty()
                || !rules.preemption().equals(PreemptionRule.NO_ONE)
                || trace.jobs().stream().anyMatch(job -> !job.terms().group().isEmpty());
        return bound
                ? Optional.of("there are advance reservations, separate fabrics, preemption or jobs in parts")
                : Optional.empty();
    }

    private static Optional<String> whyNotInterchangeable(
            Set<String> units, Machine machine, Trace trace, Scenario scenario) {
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
}
