package dev.allot.queue.stage;

import dev.allot.engine.Footprint;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.PreemptionRule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The last stage: ends running jobs for a waiting one, if the site's rule allows enough of them. */
public final class Preemption {
    /** A job may fail to use the room that it makes. Without a bound, its victims could start and give way for ever. */
    private static final int MOST_ATTEMPTS = 8;

    private final QueueState queue;
    private final PreemptionRule rule;

    /** The victims whose ends are not yet reported. The room that they will leave is counted on. */
    private final Set<Ticket> leaving = new LinkedHashSet<>();

    /** How often each job has taken victims since any job last ended of itself. */
    private final Map<Ticket, Integer> attempts = new HashMap<>();

    /** The pass in which each job was last found to be held. */
    private final Map<Ticket, Long> heldInPass = new HashMap<>();

    private long victimCount;

    public Preemption(QueueState queue) {
        this.queue = queue;
        rule = queue.rules.preemption();
    }

    /**
     * Preempts no job that the waiting one could do without, and none if it {@link #isHeld}. Reservations are no obstacle, since it outranks them.
     *
     * @param nodes those that it may use; null for any
     * @return whether it will fit once the victims have left
     */
    public boolean makeRoom(Ticket job, @Nullable BitSet nodes) {
        if (!rule.mayPreempt(job)) {
            return false;
        }
        List<Ticket> victims = new ArrayList<>(rule.candidates(job, queue.running.all(), queue.planner.now()));
        if (victims.isEmpty() || !fitsWithout(job, victims, nodes)) {
            return false;
        }
        victims.removeAll(leaving);
        int enough = victims.size();
        for (int tooFew = -1; enough - tooFew > 1; ) {
            int middle = (tooFew + enough) / 2;
            boolean fits = fitsWithout(job, victims.subList(0, middle), nodes);
            enough = fits ? middle : enough;
            tooFew = fits ? tooFew : middle;
        }
        victims.subList(enough, victims.size()).clear();
        // A later victim may have made an earlier one needless.
        for (int i = victims.size() - 2; i >= 0; i--) {
            Ticket spared = victims.remove(i);
            if (!fitsWithout(job, victims, nodes)) {
                victims.add(i, spared);
            }
        }
        if (!victims.isEmpty()
                && (queue.isHeldIfGiven(job, footprintsWithout(job, victims, nodes))
                        || attempts.merge(job.entries().get(0), 1, Integer::sum) > MOST_ATTEMPTS)) {
            heldInPass.put(job, queue.passes);
            return false;
        }
        for (Ticket victim : withSiblings(victims)) {
            if (leaving.add(victim)) {
                victimCount++;
                queue.preempt(victim, job);
            }
        }
        return awaitsVictims();
    }

    /** Returns whether a job was found in this pass to have had its attempts, or to exceed a limit beside its victims. */
    public boolean isHeld(Ticket job) {
        return heldInPass.getOrDefault(job, -1L) == queue.passes;
    }

    boolean awaitsVictims() {
        return !leaving.isEmpty();
    }

    private boolean fitsWithout(Ticket job, List<Ticket> victims, @Nullable BitSet nodes) {
        return !footprintsWithout(job, victims, nodes).isEmpty();
    }

    private List<Footprint> footprintsWithout(Ticket job, List<Ticket> victims, @Nullable BitSet nodes) {
        List<Ticket> absent = withSiblings(victims);
        absent.addAll(leaving);
        absent.addAll(queue.reserved.all());
        return queue.placer.footprintsWithout(job, absent, nodes);
    }

    private static List<Ticket> withSiblings(List<Ticket> victims) {
        List<Ticket> running = new ArrayList<>();
        victims.forEach(victim -> running.addAll(victim.siblings()));
        running.removeIf(part -> part.grant() == null);
        return running;
    }

    long victims() {
        return victimCount;
    }

    /** Notes that a job holds nothing any more. */
    public void released(Ticket job) {
        if (!leaving.remove(job)) {
            attempts.clear();
            heldInPass.clear();
        }
    }
}
