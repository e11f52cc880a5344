package dev.allot.queue.stage;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.EligibilityRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The second stage: keeps jobs out of the waiting line until the site's rule lets them in. */
public final class Eligibility {
    private final EligibilityRule rule;
    private final Map<Ticket, EligibilityRule.Delay> delayed = new LinkedHashMap<>();

    public Eligibility(EligibilityRule rule) {
        this.rule = rule;
    }

    /** Returns those of the new and the delayed jobs that are eligible now, and keeps the rest. */
    public List<Ticket> sift(List<Ticket> admitted, long now) {
        List<Ticket> candidates = admitted;
        if (!delayed.isEmpty()) {
            candidates = new ArrayList<>(delayed.keySet());
            candidates.addAll(admitted);
            delayed.clear();
        }
        List<Ticket> eligible = new ArrayList<>();
        for (Ticket job : candidates) {
            rule.delay(job, now).ifPresentOrElse(delay -> delayed.put(job, delay), () -> eligible.add(job));
        }
        return eligible;
    }

    /** Returns what keeps the job back, if this stage does. */
    public Optional<String> reason(Ticket job) {
        return Optional.ofNullable(delayed.get(job)).map(EligibilityRule.Delay::reason);
    }

    public void remove(Ticket job) {
        delayed.remove(job);
    }

    /** Returns when time alone next lifts a delay, or {@link Long#MAX_VALUE}. */
    public long nextRelease() {
        long next = Long.MAX_VALUE;
        for (EligibilityRule.Delay delay : delayed.values()) {
            next = Math.min(next, delay.until());
        }
        return next;
    }
}
