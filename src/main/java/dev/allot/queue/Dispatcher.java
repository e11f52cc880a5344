package dev.allot.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.engine.Engine;
import dev.allot.engine.NamedResources;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.RunningJobs;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.nodes.NodeControl;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.plan.ReservedJobs;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.stage.Admission;
import dev.allot.queue.stage.Backfilling;
import dev.allot.queue.stage.Eligibility;
import dev.allot.queue.stage.Ordering;
import dev.allot.queue.stage.Preemption;
import dev.allot.queue.stage.QueueState;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueueEvent;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.SiteControl;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The queue: it is told events, and answers with decisions.
 *
 * <p>A driver reports the time, then that moment's events, and then calls {@link #caughtUp} for the decisions. With no
 * event before {@link #nextWakeUp}, it does the same at that time. A job holds its resources until it is reported
 * released or ended, even past its estimate.
 */
public final class Dispatcher {

    private final PassTiming timing;
    private final QueuePolicy policy;
    private final QueueState queue;
    private final Planner planner;
    private final WaitingLine line;
    private final ReservedJobs reserved;
    private final RunningJobs running;
    private final Admission admission;
    private final Eligibility eligibility;
    private final SparseReviews priorities;
    private final Ordering ordering;
    private final Backfilling backfilling;
    private final Preemption preemption;

    private final List<Ticket> arrivals = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private long submissions;
    private long accessChange;

    // Since the policy last ran: whether anything happened that it should hear of, and whether that freed anything.
    private boolean stirred;
    private boolean freed;

    /** Whether no pass may run until all of this moment has been told. */
    private boolean takingOver;

    /** Makes a queue that alone books on the engine and moves its clock. */
    public Dispatcher(Engine engine, QueueSettings settings, MatchMeter meter) {
        timing = settings.timing();
        policy = settings.policy();
        QueueRules rules = settings.rules();
        Placer placer = new Placer(engine, meter, rules);
        planner = new Planner(placer, settings.reservations());
        queue = new QueueState(rules, placer, planner, settings.queueDepth(), decisions::add);
        line = queue.line;
        reserved = queue.reserved;
        running = queue.running;
        admission = new Admission(queue);
        eligibility = new Eligibility(queue);
        priorities = new SparseReviews(rules.priority(), line);
        ordering = new Ordering(priorities, rules.preemption(), line);
        preemption = new Preemption(queue);
        SiteControl site = policy.managesSite() ? new NodeControl(queue, preemption) : null;
        backfilling = new Backfilling(policy, settings.reservationDepth(), queue, preemption, site);
        if (site != null) {
            queue.pin("the " + policy.name() + " queue reserves whole nodes");
        }
        accessChange = rules.access().nextChange(planner.now());
    }

    private void pass() {
        List<Ticket> admitted = admission.admit(arrivals);
        arrivals.clear();
        stirred |= timing == PassTiming.INSTANT && !admitted.isEmpty();
        List<Ticket> eligible = eligibility.sift(admitted, planner.now());
        Ordering.Change change =
                ordering.arrange(policy.skipsBlockedJobs() ? queue.blocked.sift(eligible) : eligible, planner.now());
        if (change == Ordering.Change.NONE && eligible.isEmpty() && !stirred) {
            return;
        }
        if (change == Ordering.Change.REORDERED) {
            reserved.unsettle();
        }
        if (change != Ordering.Change.NONE) {
            queue.news.add(QueueEvent.OTHER);
        }
        queue.pinIfNeeded(eligible);
        backfilling.run(freed, change == Ordering.Change.REORDERED);
        stirred = false;
        freed = false;
    }

    /** The clock has moved. Reservations that were missed, or that an overdue job may be in the way of, are dropped. */
    public void timePassed(long time) {
        if (reserved.nextStart() < time || running.dueBy(time) != null) {
            reserved.dropAll();
            stirred = true;
        }
        for (Ticket overdue = running.dueBy(time); overdue != null; overdue = running.dueBy(time)) {
            long overrun = time - requireNonNull(overdue.grant()).end();
            long until = Math.min(
                    time + Math.max(1, Math.min(policy.expectedOverrun(overrun), Durations.END_OF_TIME)),
                    Durations.END_OF_TIME);
            planner.extend(overdue, until);
            running.hold(overdue, until);
        }
        if (queue.rules.limits().timePassed(time) || time >= accessChange) {
            accessChange = queue.rules.access().nextChange(time);
            queue.news.add(QueueEvent.OTHER);
            stirred = true;
        }
        while (nextExemptionEnd() <= time) {
            if (queue.exemptionEnds.remove() == time) {
                queue.news.add(QueueEvent.OTHER);
                stirred = true;
            }
        }
        stirred |= time >= backfilling.nextWakeUp();
        queue.placer.advanceTo(time);
    }

    /** A job was submitted. Returns the ticket by which later events and decisions name it. */
    public Ticket submitted(Submission submission) {
        return arrive(new Ticket(submission, submissions++));
    }

    /** A job was submitted to several queues. A decision names its entry in one, and an event may name any. */
    public Ticket submittedToAny(List<Submission> entries) {
        List<Ticket> tickets = ticketsFor(entries);
        tickets.forEach(ticket -> ticket.setEntries(tickets));
        return arrive(tickets.get(0));
    }

    /** A moldable job was submitted. Each of its sizes, from the least up, has an entry in each queue that it names. */
    public Ticket submittedInSizes(List<List<Submission>> sizes) {
        List<Ticket> tickets = new ArrayList<>();
        for (int entry = 0; entry < sizes.get(0).size(); entry++) {
            SortedMap<Integer, Submission> possible = new TreeMap<>();
            for (int size = 0; size < sizes.size(); size++) {
                possible.put(size, sizes.get(size).get(entry));
            }
            possible.values().removeIf(each -> rejection(each).isPresent());
            possible.putAll(possible.isEmpty() ? Map.of(0, sizes.get(0).get(entry)) : Map.of());
            tickets.add(new Ticket(possible, submissions++));
        }
        tickets.forEach(ticket -> ticket.setEntries(tickets));
        return arrive(tickets.get(0));
    }

    /** A job was submitted whose parts start together. The first stands for all until then; each ends by itself. */
    public Ticket submittedInParts(List<Submission> parts) {
        List<Ticket> tickets = ticketsFor(parts);
        tickets.get(0).lead(tickets);
        return arrive(tickets.get(0));
    }

    private List<Ticket> ticketsFor(List<Submission> all) {
        return all.stream()
                .map(submission -> new Ticket(submission, submissions++))
                .toList();
    }

    private Ticket arrive(Ticket job) {
        arrivals.add(job);
        queue.submitted(job);
        afterEvent();
        return job;
    }

    /**
     * A job that this queue did not start holds these resources, for its estimate from now.
     *
     * @return empty if a running job holds any of them
     * @throws InputException if the graph lacks them
     */
    public Optional<Ticket> adopted(Submission submission, NamedResources resources) {
        Ticket job = new Ticket(submission, submissions++);
        queue.pin("a job was running already");
        if (!queue.placer.adopt(job, resources)) {
            reserved.dropAll();
            stirred = true;
            if (!queue.placer.adopt(job, resources)) {
                return Optional.empty();
            }
        }
        queue.submitted(job);
        return Optional.of(enterRunning(job));
    }

    private Ticket enterRunning(Ticket job) {
        queue.admitted(job);
        queue.run(job);
        stirred |= timing == PassTiming.INSTANT;
        return job;
    }

    /**
     * This moment's jobs come from a queue that was under way. None starts before all are known, and each has been
     * eligible since its begin time. No job may be waiting yet.
     */
    public void takeOver() {
        takingOver = true;
        eligibility.takeOverAt(planner.now());
    }

    /** What follows a time is a forecast, in which the priorities of a long line are {@link SparseReviews reviewed less often}. */
    public void lookAheadFrom(long present) {
        priorities.lookAheadFrom(present);
    }

    /**
     * Takes over a running job of which only the request is known, whatever the site's limits say.
     *
     * @param nodes those that it is on; null if that is not known
     * @return empty if there is no room for it
     */
    public Optional<Ticket> resumed(Submission submission, @Nullable BitSet nodes) {
        Ticket job = new Ticket(submission, submissions++);
        queue.placer.expect(job, () -> running.all().stream());
        if (queue.placer.rejection(job).isPresent()) {
            return Optional.empty();
        }
        if (nodes != null) {
            queue.pin("a job was running already on named nodes");
        }
        queue.pinIfNeeded(List.of(job));
        boolean fits = (nodes == null && !policy.managesSite())
                ? planner.start(job)
                : queue.placer
                        .tasks()
                        .place(
                                job,
                                requireNonNullElse(
                                        nodes,
                                        queue.placer.engine().calendar().down().nodesUp()));
        if (fits) {
            queue.submitted(job);
        }
        return fits ? Optional.of(enterRunning(job)) : Optional.empty();
    }

    /** A running job now holds less, or has another end. It is {@link #adopted} anew, with no pass in between. */
    public Ticket changed(Ticket job, Submission submission, NamedResources resources) {
        leave(job, Ending.COMPLETED);
        Ticket successor = adopted(submission, resources).orElseThrow();
        afterEvent();
        return successor;
    }

    /** A running job has given its resources back. No pass follows until it is reported ended. */
    public void released(Ticket job) {
        if (running.remove(job)) {
            planner.release(job, requireNonNull(job.grant()).start(), job.heldUntil());
            reserved.unsettle();
            preemption.released(job);
        }
    }

    /** A job has ended, or was cancelled in whatever state. */
    public void ended(Ticket job, Ending ending) {
        leave(job, ending);
        afterEvent();
    }

    private void leave(Ticket job, Ending ending) {
        if (job.hasStarted()) {
            released(job);
            backfilling.jobEnded();
            freed = true;
        } else {
            job.entries().forEach(arrivals::remove);
            job.entries().forEach(eligibility::remove);
            freed |= queue.withdraw(job);
        }
        queue.news.add(job.hasStarted() ? QueueEvent.END : QueueEvent.OTHER);
        queue.ended(job, ending);
        stirred = true;
    }

    /** Jobs have been given other priorities. They are one event, so that no job starts under half of them. */
    public void reprioritised(Map<Ticket, Long> stated) {
        stated.forEach(Ticket::statePriority);
        ordering.reviewSoon();
        afterEvent();
    }

    /** Vertices have gone down or come up. They are one event, so that no job starts on one that is about to go. */
    public void statusChanged(List<VertexStatus> changes) {
        statusChanged(changes, Map.of());
    }

    /** At the same time, pools get caps: the most that jobs may have of each, by its position. */
    public void statusChanged(List<VertexStatus> changes, Map<Integer, Long> caps) {
        queue.pin("vertices go down or up during the trace");
        Engine engine = queue.placer.engine();
        for (VertexStatus change : changes) {
            engine.setStatus(change.path(), change.up());
            machineChanged(change.up());
        }
        caps.forEach((pool, most) -> machineChanged(engine.calendar().setCap(pool, most)));
        stirred = true;
        afterEvent();
    }

    private void machineChanged(boolean hasMore) {
        queue.blocked.statusChanged(hasMore);
        reserved.unsettle();
        freed |= hasMore;
        queue.news.add(hasMore ? QueueEvent.VERTEX_UP : QueueEvent.VERTEX_DOWN);
        if (!hasMore) {
            reserved.dropAll();
        }
    }

    /** Every event of this moment has been told. Returns the decisions since the last call, in order. */
    public List<Decision> caughtUp() {
        takingOver = false;
        stirred |= timing == PassTiming.INSTANT && reserved.nextStart() == planner.now();
        pass();
        while (reserved.nextStart() == planner.now() || eligibility.hasWoken() || ordering.isStale()) {
            boolean hidJobs = line.hidesJobs();
            boolean givenUp = backfilling.startDue();
            freed |= givenUp;
            // Jobs that come within the queue depth as others start get a pass, as do those behind one that met a
            // limit.
            stirred = givenUp || hidJobs || !queue.rules.hidesNoJob();

            pass();
        }
        List<Decision> made = List.copyOf(decisions);
        decisions.clear();
        return made;
    }

    /** Returns when the queue next has work to do if no event comes first, or {@link Long#MAX_VALUE}. */
    public long nextWakeUp() {
        return Math.min(nextTask(), ordering.nextReview());
    }

    /** Returns whether nothing but reviews of priorities will follow without an event. */
    public boolean isAtRest() {
        return nextTask() == Long.MAX_VALUE;
    }

    /** Returns whether the next task is a pass that the policy asked for itself. */
    public boolean wakesForThePolicy() {
        return nextTask() == backfilling.nextWakeUp();
    }

    private long nextTask() {
        long timer = line.first() == null
                ? Long.MAX_VALUE
                : Math.min(
                        Math.min(accessChange, nextExemptionEnd()),
                        Math.min(queue.rules.limits().nextChange(), backfilling.nextWakeUp()));
        return Math.min(timer, Math.min(reserved.nextStart(), eligibility.nextRelease()));
    }

    private long nextExemptionEnd() {
        return requireNonNullElse(queue.exemptionEnds.peek(), Long.MAX_VALUE);
    }

    /** Returns what reservations hold by now. */
    public Reservations reservations() {
        return planner.isPinned() ? Reservations.PINNED : Reservations.AMOUNT;
    }

    /** Returns whether a job has yet to start, and has not left. */
    public boolean isWaiting(Ticket job) {
        return arrivals.contains(job)
                || job.entries().stream()
                        .anyMatch(entry ->
                                queue.waits(entry) || eligibility.reason(entry).isPresent());
    }

    /** Returns the head of the waiting line, or else a job that is blocked or not eligible yet. */
    public Optional<Ticket> firstWaiting() {
        return Optional.ofNullable(line.first())
                .or(() -> queue.blocked.jobs().findFirst())
                .or(eligibility::first);
    }

    /**
     * Returns when each of the first jobs in line would start if every job ran to its estimate and no other came:
     * {@link QueuedJob#UNRESERVED} for one that waits for something that is down. Reservations must be pinned.
     */
    public Map<Ticket, Long> forecast(int depth) {
        List<Ticket> first = new ArrayList<>();
        line.forEach(depth, first::add);
        Map<Ticket, Long> starts = queue.placer.forecast(first, !policy.backfills());
        queue.blocked.jobs().limit(depth).forEach(job -> starts.put(job, QueuedJob.UNRESERVED));
        return starts;
    }

    /** Returns why a job would be rejected, and changes nothing. */
    public Optional<String> rejection(Submission submission) {
        return admission.rejection(new Ticket(submission, submissions));
    }

    /** Says in a few words what keeps each job from starting now; empty if it does not wait. */
    public List<Optional<String>> obstacles(List<Ticket> jobs) {
        return inWords(jobs, queue.obstacles.ofEach(jobs));
    }

    /** Has {@link #obstaclesOnArrival} follow new jobs. It must then be called after each moment. */
    public void explainArrivals() {
        queue.obstacles.followArrivals();
    }

    /** Says what kept each of this moment's new jobs from starting when its turn came; empty if it does not wait. */
    public List<Optional<String>> obstaclesOnArrival(List<Ticket> newJobs) {
        return inWords(newJobs, queue.obstacles.ofArrivals());
    }

    private List<Optional<String>> inWords(List<Ticket> jobs, Map<Ticket, String> obstacles) {
        if (!obstacles.isEmpty() && line.first() != null && backfilling.nextWakeUp() != Long.MAX_VALUE) {
            obstacles.replace(line.first(), Planner.EARLIER_JOBS, "the next pass");
        }
        List<Optional<String>> words = new ArrayList<>(jobs.size());
        for (Ticket job : jobs) {
            String obstacle = obstacles.get(job);
            words.add(obstacle != null ? Optional.of(obstacle) : eligibility.reason(job));
        }
        return words;
    }

    /** Returns why a rule or the matcher would refuse the job now, unless none would. */
    public Optional<String> refusal(Ticket job) {
        return eligibility
                .reason(job)
                .or(() -> queue.placer.refusal(job))
                .or(() -> job.parts().size() > 1 && !job.isReserved() && !planner.fitsNow(job)
                        ? Optional.of("its parts do not fit together")
                        : Optional.ofNullable(job.heldBy()));
    }

    private void afterEvent() {
        if (timing == PassTiming.EVENT && !takingOver) {
            pass();
        }
    }
}
