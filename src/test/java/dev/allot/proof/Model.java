package dev.allot.proof;

import dev.allot.jobspec.Resource;
import dev.allot.notation.Durations;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;

/** A machine, its jobs and its clock, with the answers that the brute force gives about them. */
final class Model {
    final Machine machine;
    final Options options;
    final Feeding feeding;
    final Map<Long, Holdings> jobs = new TreeMap<>();
    long now;

    Model(Machine machine, Options options) {
        this(machine, options, null);
    }

    /** With dice, the machine also has feeds. */
    Model(Machine machine, Options options, Dice dice) {
        feeding = new Feeding(dice, machine, options);
        this.machine = machine;
        this.options = options;
    }

    void advanceTo(long time) {
        now = time;
        jobs.values().removeIf(job -> job.end <= time);
    }

    Window window(long start, long end) {
        return new Window(jobs.values(), options.spared(), start, end);
    }

    Rules rulesAt(Request request, long start) {
        return new Rules(feeding, options, request, window(start, request.endIfStartedAt(start)), false);
    }

    Rules rulesAtThisInstant(Request request) {
        return new Rules(feeding, options, request, window(now, now + 1), false);
    }

    /** Rule 9: every vertex up and idle. */
    Rules rulesWhenIdle(Request request) {
        return new Rules(feeding, options, request, new Window(List.of(), options.spared(), 0, 1), true);
    }

    boolean fits(List<Resource> entries, Rules rules) {
        return new BruteForce(rules, List.of()).fits(entries, rules.everywhere(machine));
    }

    /** Rule 8. Starting later can only help if some job has ended in between. */
    OptionalLong earliestStart(Request request, List<Resource> entries) {
        TreeSet<Long> times = new TreeSet<>(List.of(now));
        jobs.values().forEach(job -> times.add(job.end));
        return times.headSet(Durations.END_OF_TIME).stream()
                .filter(time -> fits(entries, rulesAt(request, time)))
                .mapToLong(Long::longValue)
                .findFirst();
    }
}
