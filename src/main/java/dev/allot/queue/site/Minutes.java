package dev.allot.queue.site;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.job.Ticket;
import java.util.LinkedHashMap;
import java.util.Map;

/** What some jobs have used of a resource, and what those that run have left. As in Slurm, both move once in a period. */
final class Minutes {
    private final double decayRate;
    private final Map<Ticket, Run> running = new LinkedHashMap<>();
    private long asOf = -1;

    // Amounts times seconds.
    private double used;
    private double left;

    private record Run(double amount, long start, long end) {}

    Minutes(long minutesUsed, long halfLife) {
        used = 60.0 * minutesUsed;
        decayRate = FairShare.decayRate(halfLife);
    }

    /** Takes the beginning of the present period. */
    void advanceTo(long time) {
        if (time > asOf) {
            used *= asOf < 0 ? 1 : Math.exp(-decayRate * (time - asOf));
            running.values().forEach(run -> charge(run, time));
            asOf = time;
            left = running.values().stream().mapToDouble(this::leftOf).sum();
        }
    }

    void started(Ticket job, double amount, long now) {
        Run run = new Run(amount, now, now + job.estimate());
        running.put(job, run);
        left += leftOf(run);
    }

    void ended(Ticket job, long now) {
        Run run = requireNonNull(running.remove(job));
        charge(run, now);
        left = running.isEmpty() ? 0 : left - leftOf(run);
    }

    private void charge(Run run, long until) {
        used += run.amount * FairShare.decayed(decayRate, Math.max(0, until - Math.max(asOf, run.start)));
    }

    private double leftOf(Run run) {
        return run.amount * Math.max(0, run.end - Math.max(asOf, run.start));
    }

    long used() {
        return (long) (used / 60);
    }

    long left() {
        return (long) (left / 60 + 1e-6);
    }

    /** Returns whether what is used shrinks with time. */
    boolean decays() {
        return decayRate > 0 && used() > 0;
    }
}
