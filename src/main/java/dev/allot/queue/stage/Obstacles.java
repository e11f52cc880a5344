package dev.allot.queue.stage;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.rule.LimitRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what keeps waiting jobs from starting. For a new job that is noted before any behind it takes what was left. */
public final class Obstacles {
    private final QueueState queue;
    private final List<Ticket> unexplained = new ArrayList<>();
    private final List<Ticket> outranked = new ArrayList<>();
    private final Map<Ticket, String> noted = new HashMap<>();
    private boolean followsArrivals;

    /** The unexplained job that is first in the line; null if there is none, or if it has to be found again. */
    private @Nullable Ticket front;

    Obstacles(QueueState queue) {
        this.queue = queue;
    }

    /** From now on, {@link #ofArrivals} must be called at the end of each moment. */
    public void followArrivals() {
        followsArrivals = true;
    }

    void submitted(Ticket job) {
        if (followsArrivals) {
            unexplained.add(job);
        }
    }

    /** Hears that a job in the line may be about to start, where the policy has left those ahead of it to wait. */
    public void beforeStart(Ticket job) {
        if (mayHaveAhead(job)) {
            noted.putAll(ofEach(takeAhead(job, false)));
        }
    }

    /** Does the same for a policy that may have an order of its own. If it passes over a job that fits, this one is ahead. */
    void beforeBooking(Ticket job, boolean reserves) {
        if (!mayHaveAhead(job)) {
            return;
        }
        ofEach(takeAhead(job, reserves)).forEach((other, obstacle) -> {
            if (obstacle.equals(Planner.EARLIER_JOBS) && queue.planner.mayFit(other.width(), other.estimate())) {
                outranked.add(other);
            } else {
                noted.put(other, obstacle);
            }
        });
    }

    /** Hears that the order of the line may be another. */
    void passBegins() {
        front = null;
    }

    private boolean mayHaveAhead(Ticket job) {
        Ticket first = firstUnexplained();
        return first != null && !queue.line.isAhead(job, first);
    }

    /** Returns the first job in the line that is new and has yet to be explained. */
    @Nullable
    Ticket firstUnexplained() {
        if (front == null || !queue.line.contains(front)) {
            front = null;
            for (int i = 0; i < unexplained.size(); i++) {
                Ticket job = unexplained.get(i);
                front = queue.line.contains(job) && (front == null || queue.line.isAhead(job, front)) ? job : front;
            }
        }
        return front;
    }

    private List<Ticket> takeAhead(Ticket job, boolean itselfToo) {
        List<Ticket> passed = new ArrayList<>();
        front = null;
        unexplained.removeIf(other -> other.hasStarted()
                || (queue.line.contains(other)
                        && other.membership().lane() == job.membership().lane()
                        && (queue.line.isAhead(other, job) || (itselfToo && other.equals(job)))
                        && passed.add(other)));
        return passed;
    }

    /** Returns what each of this moment's new jobs waits for, if it is in the line or blocked. */
    public Map<Ticket, String> ofArrivals() {
        if (unexplained.isEmpty() && outranked.isEmpty() && noted.isEmpty()) {
            return Map.of();
        }

        unexplained.addAll(outranked);
        outranked.clear();
        noted.putAll(ofEach(unexplained));
        unexplained.clear();
        front = null;
        Map<Ticket, String> all = new HashMap<>(noted);
        noted.clear();
        all.keySet().removeIf(job -> !queue.waits(job));
        return all;
    }

    /** Does the same for any jobs, as of now. The tasks of an array mostly ask for the same, which is looked into once. */
    public Map<Ticket, String> ofEach(List<Ticket> jobs) {
        if (jobs.isEmpty()) {
            return Map.of();
        }
        Map<Ticket, String> obstacles = new HashMap<>();
        Map<List<Object>, String> known = new HashMap<>();
        for (Ticket job : jobs) {
            if (!queue.waits(job)) {
                continue;
            }
            if (queue.isHeld(job, LimitRule.Measure.LEAST)) {
                obstacles.put(job, requireNonNull(job.heldBy()));
            } else if (job.parts().size() > 1
                    || !job.reservation().isEmpty()
                    || queue.placer.tasks().tellsUsersApart(job)) {
                obstacles.put(job, queue.planner.obstacle(job));
            } else {
                obstacles.put(
                        job,
                        known.computeIfAbsent(
                                List.of(job.kind(), job.estimate()), same -> queue.planner.obstacle(job)));
            }
        }
        return obstacles;
    }
}
