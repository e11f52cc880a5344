package dev.allot.queue.stage;

import static java.util.Objects.requireNonNull;

import dev.allot.engine.Footprint;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.RunningJobs;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.ReservedJobs;
import dev.allot.queue.rule.AccessRule;
import dev.allot.queue.rule.JobObserver;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.queue.QueueEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the stages of one queue share, and the steps that they have in common. */
public final class QueueState {
    public final QueueRules rules;
    public final Placer placer;
    public final Planner planner;
    public final WaitingLine line;
    public final ReservedJobs reserved;
    public final BlockedJobs blocked;
    public final Obstacles obstacles = new Obstacles(this);
    public final RunningJobs running = new RunningJobs();

    /** What has happened since the queue policy last ran. */
    public final Set<QueueEvent> news = EnumSet.noneOf(QueueEvent.class);

    /** The jobs that have gone since then. */
    final List<Ticket> gone = new ArrayList<>();

    /** When jobs will have run long enough to be preempted, soonest first. */
    public final Deque<Long> exemptionEnds = new ArrayDeque<>();

    /** How often the queue policy has run to its end. */
    public long passes;

    private final List<JobObserver> observers = new ArrayList<>();
    private final Consumer<Decision> decisions;

    /** Takes a planner that works through the placer, and how many waiting jobs a queue policy sees. */
    public QueueState(QueueRules rules, Placer placer, Planner planner, int queueDepth, Consumer<Decision> decisions) {
        this.rules = rules;
        this.placer = placer;
        this.planner = planner;
        this.decisions = decisions;
        line = new WaitingLine(queueDepth);
        reserved = new ReservedJobs(planner);
        blocked = new BlockedJobs(placer, line);
        if (!rules.equals(QueueRules.PLAIN)) {
            observers.addAll(List.of(rules.eligibility(), rules.priority(), rules.limits()));
        }
    }

    /** Pins reservations from now on, if jobs that have just become eligible or an advance reservation call for that. */
    public void pinIfNeeded(List<Ticket> eligible) {
        for (int i = 0; i < eligible.size() && !planner.isPinned(); i++) {
            Ticket job = eligible.get(i);
            if (job.parts().size() > 1 || rules.preemption().mayPreempt(job) || placer.tellsNodesApart(job)) {
                pin("there are rules on which nodes a job gets, preemption or jobs in parts");
            }
            planner.expect(job).ifPresent(this::pin);
        }
        List<AccessRule.SetAside> setAside =
                placer.heedsAdvanceReservations() ? List.of() : rules.access().setAside(planner.now());
        // No plan reaches further than the running jobs and then each waiting one in turn.
        if (!setAside.isEmpty()
                && setAside.get(0).from() - planner.now() < (line.size() + 1.0) * line.longestEstimate()) {
            pin("there are advance reservations");
            placer.heedAdvanceReservations();
        }
    }

    public void pin(String cause) {
        if (!planner.isPinned()) {
            reserved.dropAll();
            planner.pin(cause);
        }
    }

    /** Returns whether a limit holds a job, and notes it on the job if so. */
    public boolean isHeld(Ticket job, LimitRule.Measure measure) {
        return noteLimit(job, rules.limits().exceeded(job, measure));
    }

    /** Does the same for what its parts would be given, which may be more than they ask for. */
    boolean isHeldIfGiven(Ticket job, List<Footprint> parts) {
        return !parts.isEmpty() && noteLimit(job, rules.limits().exceededIfGiven(job, parts));
    }

    private static boolean noteLimit(Ticket job, @Nullable String limit) {
        if (limit != null) {
            job.setHeldBy(limit);
        }
        return limit != null;
    }

    /** Starts a waiting job that has just been placed; or takes that back, if it is more than a limit allows. */
    public boolean confirm(Ticket job) {
        if (isHeld(job, LimitRule.Measure.GIVEN)) {
            planner.takeBack(job);
            return false;
        }
        withdraw(job);
        for (Ticket part : job.parts()) {
            run(part);
            decisions.accept(new Decision.Start(part, requireNonNull(part.grant())));
        }
        return true;
    }

    /** Enters a job that holds its allocation from now on. */
    public void run(Ticket job) {
        running.hold(job, requireNonNull(job.grant()).end());
        if (rules.site().preemption().exempt() > 0 && !rules.preemption().equals(PreemptionRule.NO_ONE)) {
            exemptionEnds.add(planner.now() + rules.site().preemption().exempt());
        }
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).started(job, planner.now());
        }
    }

    /** Takes all a job's entries out of the line, and returns whether any had a reservation. */
    public boolean withdraw(Ticket job) {
        boolean hadReservation = false;
        for (int i = 0; i < job.entries().size(); i++) {
            Ticket entry = job.entries().get(i);
            if (entry.isReserved()) {
                reserved.drop(entry);
                hadReservation = true;
            }
            if (line.contains(entry)) {
                line.remove(entry);
            }
            blocked.remove(entry);
        }
        return hadReservation;
    }

    /** Returns whether an entry is eligible, and has not left. */
    public boolean waits(Ticket entry) {
        return line.contains(entry) || blocked.contains(entry);
    }

    public void submitted(Ticket job) {
        obstacles.submitted(job);
        for (int i = 0; !observers.isEmpty() && i < job.entries().size(); i++) {
            for (Ticket part : job.entries().get(i).parts()) {
                placer.expect(
                        part,
                        () -> Stream.concat(
                                running.all().stream(),
                                reserved.all().stream().flatMap(other -> other.parts().stream())));
            }
        }

        for (int i = 0; i < observers.size(); i++) {
            job.parts().forEach(observers.get(i)::submitted);
        }
    }

    /** A job that is rejected at once is no event to a queue policy. */
    public void admitted(Ticket job) {
        news.add(job.isInteractive() ? QueueEvent.INTERACTIVE_SUBMISSION : QueueEvent.SUBMISSION);
    }

    public void ended(Ticket job, Ending ending) {
        gone.add(job);

        for (int i = 0; i < observers.size(); i++) {
            for (Ticket part : job.parts()) {
                observers.get(i).ended(part, ending, planner.now());
            }
        }
    }

    /** Rejects a job that is in no stage any more. */
    void reject(Ticket job, String reason) {
        job.parts().forEach(part -> decisions.accept(new Decision.Reject(part, reason)));
        ended(job, Ending.FAILED);
    }

    void preempt(Ticket victim, Ticket inFavourOf) {
        decisions.accept(new Decision.Preempt(victim, inFavourOf));
    }
}
