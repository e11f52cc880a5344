package dev.allot.queue.site;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AdmissionRule;
import dev.allot.queue.rule.EligibilityRule;
import dev.allot.queue.terms.Ending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The limits on jobs that run or wait. Slurm refuses a job over one. A log has only the jobs that it took, so where a replay falls behind,
 * such a job stays out of the queue until there is room, as if its user tried again.
 */
final class SubmitLimits implements EligibilityRule, AdmissionRule {
    private final LimitLedger ledger;
    private final EligibilityRule others;

    /** By the numbers of jobs: those that count, and those that found no room, in order. */
    private final Map<Long, Ticket> counted = new HashMap<>();

    private final Map<Long, Over> over = new LinkedHashMap<>();
    private final List<Ticket> woken = new ArrayList<>();

    private record Over(Ticket job, String limit) {}

    /** A job that has room must still pass the {@code others}. */
    SubmitLimits(LimitLedger ledger, EligibilityRule others) {
        this.ledger = ledger;
        this.others = others;
    }

    @Override
    public void submitted(Ticket job) {
        others.submitted(job);
        String limit = counted.containsKey(job.number()) ? null : admit(job);
        if (limit != null) {
            over.put(job.number(), new Over(job, limit));
        }
    }

    /** Counts a job, or else returns the limit in its way. The parts of one go with the first. */
    private @Nullable String admit(Ticket job) {
        String limit = job.equals(job.siblings().get(0)) ? ledger.exceededBySubmitting(job) : null;
        if (limit == null) {
            counted.put(job.number(), job);
            ledger.countSubmitted(job, 1);
        }
        return limit;
    }

    @Override
    public Optional<String> refusal(Ticket job) {
        return Optional.ofNullable(over.get(job.number()))
                .filter(any -> job.kind().asked() == null)
                .map(each -> "over the " + each.limit);
    }

    @Override
    public Optional<Delay> delay(Ticket job, long now) {
        Over waiting = over.get(job.number());
        return waiting == null ? others.delay(job, now) : Optional.of(new Delay(waiting.limit, Delay.AN_EVENT));
    }

    @Override
    public void started(Ticket job, long now) {
        others.started(job, now);
    }

    @Override
    public void ended(Ticket job, Ending ending, long now) {
        others.ended(job, ending, now);
        over.remove(job.number());
        Ticket entry = ending == Ending.REQUEUED ? null : counted.remove(job.number());
        if (entry != null) {
            ledger.countSubmitted(entry, -1);
            over.values()
                    .removeIf(each -> each.job.kind().asked() != null
                            && admit(each.job) == null
                            && woken.addAll(each.job.entries()));
        }
    }

    @Override
    public boolean hasWoken() {
        return !woken.isEmpty() || others.hasWoken();
    }

    @Override
    public List<Ticket> woken() {
        List<Ticket> all =
                Stream.concat(woken.stream(), others.woken().stream()).toList();
        woken.clear();
        return all;
    }
}
