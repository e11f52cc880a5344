package dev.allot.queue.stage;

import dev.allot.queue.job.Decision;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.rule.PreemptionRule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The last stage: ends running jobs for the head of the line, if the site's rule allows enough of them. */
public final class Preemption {
    private final PreemptionRule rule;
    private final Placer placer;
    private final Consumer<Decision> decisions;

    /** The victims whose ends are not yet reported. The room that they will leave is counted on. */
    private final Set<Ticket> leaving = new LinkedHashSet<>();

    public Preemption(PreemptionRule rule, Placer placer, Consumer<Decision> decisions) {
        this.rule = rule;
        this.placer = placer;
        this.decisions = decisions;
    }

    /** Preempts no job that the head could do without. Reservations are no obstacle, since the head outranks them. */
    public void makeRoom(Ticket head, Collection<Ticket> running, Collection<Ticket> reserved) {
        List<Ticket> candidates = rule.candidates(head, running);
        if (candidates.isEmpty()) {
            return;
        }
        Set<Ticket> absent = new LinkedHashSet<>(leaving);
        absent.addAll(reserved);
        List<Ticket> victims = new ArrayList<>();
        for (Iterator<Ticket> next = candidates.iterator(); !placer.fitsWithout(head, absent); ) {
            if (!next.hasNext()) {
                return;
            }
            Ticket candidate = next.next();
            if (absent.add(candidate)) {
                victims.add(candidate);
            }
        }
        // A later victim may have made an earlier one needless.
        for (int i = victims.size() - 2; i >= 0; i--) {
            absent.remove(victims.get(i));
            if (placer.fitsWithout(head, absent)) {
                victims.remove(i);
            } else {
                absent.add(victims.get(i));
            }
        }
        for (Ticket victim : victims) {
            leaving.add(victim);
            decisions.accept(new Decision.Preempt(victim, head));
        }
    }

    /** Notes that a job holds nothing any more. */
    public void released(Ticket job) {
        leaving.remove(job);
    }
}
