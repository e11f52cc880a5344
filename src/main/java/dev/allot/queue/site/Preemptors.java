package dev.allot.queue.site;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.terms.Membership;
import dev.allot.site.Eviction;
import dev.allot.site.Partition;
import dev.allot.site.PreemptSettings;
import dev.allot.site.Site;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Who gives way to whom: by the tiers of queues, or by the lists of qualities of service. */
final class Preemptors implements PreemptionRule {
    private final Site site;
    private final PreemptSettings settings;

    private final Map<String, Integer> depths = new HashMap<>();
    private final long lowestTier;

    Preemptors(Site site) {
        this.site = site;

        settings = site.preemption();
        lowestTier = site.queues().values().stream()
                .filter(queue -> modeOf(queue.eviction()) != Eviction.Mode.OFF)
                .mapToLong(Partition::tier)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public int level(Ticket job) {
        return settings.by() == PreemptSettings.By.QOS ? depth(job.qos()) : 0;
    }

    @Override
    public boolean goesBefore(Ticket one, Ticket other) {
        return one.membership().qos().preempts().contains(other.qos()) && level(one) > level(other);
    }

    private int depth(String qos) {
        Integer known = depths.putIfAbsent(qos, 0);
        if (known == null) {
            known = site.qos(qos).preempts().stream()
                    .mapToInt(other -> depth(other) + 1)
                    .max()
                    .orElse(0);
            depths.put(qos, known);
        }
        return known;
    }

    /** The parts of a job are requeued together if any is. */
    Eviction eviction(Ticket victim) {
        Eviction own = ownEviction(victim);
        return victim.siblings().stream().anyMatch(part -> ownEviction(part).mode() == Eviction.Mode.REQUEUE)
                ? new Eviction(Eviction.Mode.REQUEUE, own.grace())
                : own;
    }

    private Eviction ownEviction(Ticket victim) {
        Membership member = victim.membership();
        Eviction own = settings.by() == PreemptSettings.By.QOS
                ? member.qos().eviction()
                : member.queue().eviction();
        Eviction.Mode mode = modeOf(own);
        boolean requeues = requireNonNullElse(
                victim.terms().requeue(),
                site.jobs().requeues() && !victim.terms().interactive());
        return new Eviction(
                mode == Eviction.Mode.REQUEUE && !requeues ? Eviction.Mode.CANCEL : mode,
                own.grace() + settings.exit());
    }

    private Eviction.Mode modeOf(Eviction own) {
        Eviction.Mode mode = own.mode() == Eviction.Mode.SITE ? settings.mode() : own.mode();
        return mode == Eviction.Mode.SITE ? Eviction.Mode.OFF : mode;
    }

    @Override
    public boolean mayPreempt(Ticket waiting) {
        return settings.by() == PreemptSettings.By.QOS
                ? !waiting.membership().qos().preempts().isEmpty()
                : waiting.membership().queue().tier() > lowestTier;
    }

    /** The least important go first, and of those the smallest. A job in parts gives way only if all of them do. */
    @Override
    public List<Ticket> candidates(Ticket waiting, Collection<Ticket> running, long now) {
        Comparator<Ticket> order = settings.youngestFirst()
                ? Comparator.comparingLong(job -> -startOf(job))
                : Comparator.comparingLong(this::importance)
                        .thenComparingInt(job -> job.footprint().nodes().cardinality());
        return running.stream()
                .filter(job -> allYield(job, waiting) && now - startOf(job) >= settings.exempt())
                .sorted(order.thenComparingLong(Ticket::number))
                .toList();
    }

    private boolean allYield(Ticket job, Ticket waiting) {
        for (Ticket part : job.siblings()) {
            for (Ticket wanting : waiting.siblings()) {
                if (!yields(part, wanting)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean yields(Ticket job, Ticket waiting) {
        boolean outranked = settings.by() == PreemptSettings.By.QOS
                ? goesBefore(waiting, job)
                : importance(job) < importance(waiting);
        return outranked && ownEviction(job).mode() != Eviction.Mode.OFF;
    }

    private long importance(Ticket job) {
        return settings.by() == PreemptSettings.By.QOS
                ? job.membership().qos().priority()
                : job.membership().queue().tier();
    }

    private static long startOf(Ticket job) {
        return requireNonNull(job.booking()).start();
    }
}
