package dev.allot.queue.stage;

import dev.allot.notation.Durations;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.EligibilityRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** The second stage: keeps jobs out of the waiting line until the site's rule lets them in. */
public final class Eligibility {
    private static final String HOLD = "held, or waits for a job that failed or that the log lacks";

    private final QueueState queue;
    private final EligibilityRule rule;
    private final Map<Ticket, EligibilityRule.Delay> delayed = new LinkedHashMap<>();
    private final NavigableSet<Due> timed =
            new TreeSet<>(Comparator.comparingLong(Due::time).thenComparingLong(due -> due.job.arrival()));

    /** When the queue took over jobs that had been waiting elsewhere. */
    private long takeOver = Long.MIN_VALUE;

    private record Due(long time, Ticket job) {}

    public Eligibility(QueueState queue) {
        this.queue = queue;
        rule = queue.rules.eligibility();
    }

    /** The jobs that are eligible at this time have been so since their begin times. */
    public void takeOverAt(long time) {
        takeOver = time;
    }

    /** Returns those of the new and the delayed jobs that are eligible now, keeps the rest, and rejects the hopeless. */
    public List<Ticket> sift(List<Ticket> admitted, long now) {
        List<Ticket> eligible = new ArrayList<>();
        while (nextRelease() <= now) {
            Ticket job = timed.first().job;
            remove(job);
            judge(job, now, eligible);
        }
        for (Ticket job : admitted) {
            judge(job, now, eligible);
        }
        // A rejection may decide the fate of others in turn.
        for (List<Ticket> woken = rule.woken(); !woken.isEmpty(); woken = rule.woken()) {
            woken.stream().filter(this::remove).forEach(job -> judge(job, now, eligible));
        }
        return eligible;
    }

    private void judge(Ticket job, long now, List<Ticket> eligible) {
        EligibilityRule.Delay delay = rule.delay(job, now).orElse(null);
        if (delay == null) {
            job.setEligibleSince(now == takeOver ? Math.min(now, job.beginTime()) : now);
            eligible.add(job);
        } else if (delay.until() != EligibilityRule.Delay.NEVER) {
            boolean isHeld = job.terms().begin() >= Durations.END_OF_TIME;
            EligibilityRule.Delay kept =
                    isHeld ? new EligibilityRule.Delay(HOLD, EligibilityRule.Delay.AN_EVENT) : delay;
            job.setHeldBy(kept.reason());
            delayed.put(job, kept);
            if (kept.until() != EligibilityRule.Delay.AN_EVENT) {
                timed.add(new Due(delay.until(), job));
            }
        } else if (!job.entries().isEmpty()) {
            List<Ticket> entries = job.entries();
            entries.forEach(this::remove);
            entries.forEach(entry -> entry.setEntries(List.of()));
            queue.reject(job, delay.reason());
        }
    }

    /** Returns what keeps the job back, if this stage does. */
    public Optional<String> reason(Ticket job) {
        return Optional.ofNullable(delayed.get(job)).map(EligibilityRule.Delay::reason);
    }

    /** Returns the job that has been kept back longest. */
    public Optional<Ticket> first() {
        return delayed.keySet().stream().findFirst();
    }

    /** Returns whether the job was being kept back. */
    public boolean remove(Ticket job) {
        EligibilityRule.Delay delay = delayed.remove(job);
        if (delay != null) {
            timed.remove(new Due(delay.until(), job));
        }
        return delay != null;
    }

    /** Returns when time alone next lifts a delay, or {@link Long#MAX_VALUE}. */
    public long nextRelease() {
        return timed.isEmpty() ? Long.MAX_VALUE : timed.first().time;
    }

    /** Returns whether a start has let delayed jobs go since they were last sifted. */
    public boolean hasWoken() {
        return rule.hasWoken();
    }
}
