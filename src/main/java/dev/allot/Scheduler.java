package dev.allot;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Holding;
import dev.allot.calendar.HoldingEdits;
import dev.allot.emit.Format;
import dev.allot.find.Findings;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.GraphFiles;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.Verdict;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.state.Selection;
import dev.allot.notation.Durations;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Matches jobspecs against one machine, and keeps the calendar of what it has granted.
 *
 * <p>Times are whole seconds on a clock that starts at 0 and moves only by {@link #advanceTo}; intervals are half-open.
 * A method that throws {@link InputException} has changed nothing, and nor has one that only asks. A search that is
 * interrupted throws {@link java.util.concurrent.CancellationException}, and has changed nothing either.
 *
 * <p>A scheduler is for one thread at a time. It never changes the graph that it was given, so any number of schedulers
 * may share one. Reusing a {@link Jobspec} is faster than reading it again.
 *
 * <p>In place of a path, a method takes a hostlist of nodes such as {@code hare[0-3]}, or {@code rank:0-3}.
 */
public final class Scheduler {
    private final Ledger ledger;
    private IndexedMachine machine;

    Scheduler(IndexedMachine machine) {
        this.machine = machine;
        ledger = new Ledger(machine.calendar());
    }

    /** Returns an idle scheduler with {@link Settings#DEFAULT}. */
    public static Scheduler of(ResourceGraph graph) {
        return of(graph, Settings.DEFAULT);
    }

    /**
     * Returns an idle scheduler.
     *
     * @throws InputException if the graph lacks the subsystem to match in
     */
    public static Scheduler of(ResourceGraph graph, Settings settings) {
        return new Scheduler(IndexedMachine.of(graph, settings, 0));
    }

    IndexedMachine machine() {
        return machine;
    }

    Ledger ledger() {
        return ledger;
    }

    /**
     * Reads a graph in any format, found from the file's content.
     *
     * @throws InputException if the file is no graph
     */
    public static ResourceGraph readGraph(Path file) {
        return GraphFiles.load(file);
    }

    /** Returns the graph as it now stands: an immutable snapshot. */
    public ResourceGraph graph() {
        return machine.graph();
    }

    /** Returns the match policy. */
    public MatchPolicy policy() {
        return machine.settings().policy();
    }

    /** Matches by another policy from now on. Jobs keep what they hold. */
    public void setPolicy(MatchPolicy policy) {
        Settings settings = machine.settings().withPolicy(policy);
        takeOver(new IndexedMachine(machine.topology(), graph(), settings, machine.calendar()));
    }

    /** Returns when a job next starts or ends, if one does before the end of time. */
    public OptionalLong nextChange() {
        long time = machine.calendar().nextChange();
        return time < Durations.END_OF_TIME ? OptionalLong.of(time) : OptionalLong.empty();
    }

    /** Returns the present time. */
    public long now() {
        return machine.calendar().now();
    }

    /**
     * Moves the clock: jobs end and reservations start.
     *
     * @return each such event in order of time, as the job stood just after it
     * @throws InputException if the time is in the past, or not before {@link Durations#END_OF_TIME}
     */
    public List<Job> advanceTo(long time) {
        if (time < now() || time >= Durations.END_OF_TIME) {
            throw new InputException(
                    "the clock can go from " + now() + " to " + (Durations.END_OF_TIME - 1) + ", not to " + time);
        }
        return ledger.advanceTo(time);
    }

    /** Returns the id that the next request to be booked will use, whether it is granted or refused. */
    public long nextJobId() {
        return ledger.nextId();
    }

    /** Books the request if it fits now. A refusal is never {@link Outcome.Unsatisfiable}: that is not looked into. */
    public Outcome allocate(Jobspec jobspec) {
        return book(machine.matcher().now(jobspec), jobspec);
    }

    /** Books the request at the earliest time at which it fits for its whole duration. */
    public Outcome allocateOrReserve(Jobspec jobspec) {
        return book(machine.matcher().earliest(jobspec), jobspec);
    }

    private Outcome book(Verdict verdict, Jobspec jobspec) {
        long id = ledger.nextId();
        ledger.use(id);
        if (verdict instanceof Verdict.Fits fits) {
            Selection selection = fits.selection();
            ledger.place(new Booking(id, selection.runs(), selection.start(), selection.end()));
        }
        return machine.outcome(verdict, id, jobspec);
    }

    /** Books the request at the earliest time within bounds at which it fits. A refusal is never unsatisfiable. */
    public Outcome allocateWithin(Jobspec jobspec, Bounds bounds) {
        return book(within(jobspec, bounds), jobspec);
    }

    /** Returns what {@link #allocateWithin} would, and books nothing. */
    public Outcome matchWithin(Jobspec jobspec, Bounds bounds) {
        return machine.outcome(within(jobspec, bounds), Allocation.NOT_BOOKED, jobspec);
    }

    private Verdict within(Jobspec jobspec, Bounds bounds) {
        return machine.matcher().within(jobspec, bounds.nodes(), bounds.from(), bounds.until());
    }

    /**
     * Books several requests as one job from now, each on nodes of its own, numbered as in {@link Bounds}.
     *
     * @throws InputException unless there is a request, and the sets of nodes are disjoint, and the durations equal
     */
    public Outcome allocateInParts(List<Map.Entry<Jobspec, BitSet>> parts) {
        if (parts.isEmpty()) {
            throw new InputException("a job needs at least one part");
        }
        Jobspec first = parts.get(0).getKey();
        BitSet taken = new BitSet();
        List<Selection> selections = new ArrayList<>();
        for (Map.Entry<Jobspec, BitSet> part : parts) {
            if (taken.intersects(part.getValue()) || part.getKey().duration() != first.duration()) {
                throw new InputException("the parts of a job must have nodes of their own, and one duration");
            }
            taken.or(part.getValue());
            Verdict verdict = within(part.getKey(), new Bounds(part.getValue(), now(), now()));
            if (!(verdict instanceof Verdict.Fits fits)) {
                return book(verdict, first);
            }
            selections.add(fits.selection());
        }
        return book(Selection.joined(selections).<Verdict>map(Verdict.Fits::new).orElse(Verdict.Refusal.BUSY), first);
    }

    /** Returns what {@link #allocate} would, and books nothing. */
    public Outcome match(Jobspec jobspec) {
        return machine.outcome(machine.matcher().now(jobspec), Allocation.NOT_BOOKED, jobspec);
    }

    /** Returns whether {@link #allocate} would grant the request. This is often known without choosing anything. */
    public boolean fits(Jobspec jobspec) {
        return machine.matcher().fitsNow(jobspec);
    }

    /** Returns what {@link #allocateOrReserve} would, and books nothing. */
    public Outcome matchEarliest(Jobspec jobspec) {
        return machine.outcome(machine.matcher().earliest(jobspec), Allocation.NOT_BOOKED, jobspec);
    }

    /**
     * Returns what {@link #match} would if these jobs held nothing, as when choosing whom to preempt.
     *
     * @throws InputException if one of them is no job, or is over
     */
    public Outcome matchWithout(Jobspec jobspec, Collection<Long> jobIds) {
        return matchWithout(jobspec, jobIds, new Bounds(null, now(), now()));
    }

    /** Does the same for {@link #matchWithin}. */
    public Outcome matchWithout(Jobspec jobspec, Collection<Long> jobIds, Bounds bounds) {
        return without(jobIds, () -> matchWithin(jobspec, bounds));
    }

    private <T> T without(Collection<Long> jobIds, Supplier<T> question) {
        List<Booking> absent =
                jobIds.stream().distinct().map(ledger::liveBooking).toList();
        absent.forEach(machine.calendar()::release);
        try {
            return question.get();
        } finally {
            absent.forEach(machine.calendar()::book);
        }
    }

    /**
     * Looks for some time at which the request fits, not always the earliest, and books nothing. It is for a request
     * on which {@link #matchEarliest} gives up: times that are hard to decide are passed over.
     */
    public Outcome matchAnyTime(Jobspec jobspec) {
        return machine.outcome(machine.matcher().anyKnownFit(jobspec), Allocation.NOT_BOOKED, jobspec);
    }

    /**
     * Books the very resources of an earlier answer, for as long again, from the first time at which they are free.
     *
     * @return busy if any of them is down or never free, or the graph has changed its structure since
     */
    public Outcome rebook(Allocation earlier) {
        long id = ledger.nextId();
        ledger.use(id);
        Holding holding = earlier.holding();
        Holding single = holding.byVertex();
        long duration = earlier.end() - earlier.start();
        if (!holding.topology().equals(machine.topology()) || machine.matcher().holdsAnythingDown(single)) {
            return new Outcome.Busy();
        }
        long start = machine.calendar().firstAdmission(single, duration);
        if (start >= Durations.END_OF_TIME) {
            return new Outcome.Busy();
        }
        long end = Math.min(start + duration, Durations.END_OF_TIME);
        ledger.place(new Booking(id, holding, start, end));
        return new Outcome.Granted(earlier.movedTo(id, start, end));
    }

    /**
     * Returns true only if a reservation of this request, cancelled and made again, is the very same as long as nothing
     * else was freed or marked up, and the clock has not reached it. Other jobs may have been booked meanwhile.
     */
    public boolean reservesSteadily(Jobspec jobspec) {
        return machine.matcher().isSteady(jobspec);
    }

    /** Asks whether the request would fit with every vertex up and idle. A grant is only some way that it would. */
    public Outcome satisfiable(Jobspec jobspec) {
        return machine.outcome(machine.matcher().whenIdle(jobspec), Allocation.NOT_BOOKED, jobspec);
    }

    /** Says what keeps the request from starting now, without looking for the time at which it could. */
    public Explanation explain(Jobspec jobspec) {
        return new Explainer(machine, jobspec).explain(false);
    }

    /** Returns the summary of {@link #explain} at less cost, or nothing if the request fits now. */
    public Optional<String> explainBriefly(Jobspec jobspec) {
        return new Explainer(machine, jobspec).briefly();
    }

    /** Says what keeps the request from starting now, when it could, and which jobs stand in its way. */
    public Explanation explainInFull(Jobspec jobspec) {
        return new Explainer(machine, jobspec).explain(true);
    }

    /**
     * Returns what {@link #explainInFull} would if these jobs held nothing, as for the request of a reserved job.
     *
     * @throws InputException if one of them is no job, or is over
     */
    public Explanation explainWithout(Jobspec jobspec, Collection<Long> jobIds) {
        return without(jobIds, () -> explainInFull(jobspec));
    }

    /**
     * Books the very resources that a file names, as when restoring a job. Later jobs are numbered on from this one,
     * passing over every id that has been used.
     *
     * @return busy if another job holds any of them in that time; the id is then used up, as by any refusal
     * @throws InputException if the id is in use, the interval is over, or the resources are unknown
     */
    public Outcome adopt(long jobId, ResourceSet resources, long start, long duration) {
        if (jobId < 0 || jobId == Long.MAX_VALUE || ledger.isLive(jobId)) {
            throw new InputException("job id " + jobId + (ledger.isLive(jobId) ? " is in use" : " is out of range"));
        }
        long end = Math.min(start + Math.min(duration, Durations.END_OF_TIME), Durations.END_OF_TIME);
        if (start < 0 || duration <= 0 || end <= Math.max(start, now())) {
            throw new InputException("no job can run for " + duration + " s from " + start + " when it is " + now());
        }
        Holding holding = resources.holding(machine);
        ledger.use(jobId);
        if (!machine.calendar().admits(holding, Math.max(start, now()), end)) {
            return new Outcome.Busy();
        }
        ledger.place(new Booking(jobId, holding, start, end));
        return new Outcome.Granted(new Allocation(jobId, holding, start, end, machine.printer(), machine.settings()));
    }

    /**
     * Frees all that a job holds or has reserved. Its record stays.
     *
     * @throws InputException if there is no such job, or it is over
     */
    public void cancel(long jobId) {
        ledger.cancel(jobId);
    }

    /**
     * Frees part of what a job holds. An exclusive vertex above that part is split into what remains, and a job with
     * nothing left is cancelled.
     *
     * @throws InputException if there is no such job, or it does not hold those resources
     */
    public void release(long jobId, ResourceSet resources) {
        Booking booking = ledger.liveBooking(jobId);
        ledger.shrink(booking, HoldingEdits.without(booking.holding(), resources.released(machine, booking.holding())));
    }

    /**
     * Moves the time at which a job ends.
     *
     * @return false, with nothing changed, if another job holds any of its resources in the added time
     * @throws InputException if there is no such job, it is over, or it would have no time left
     */
    public boolean setEnd(long jobId, long end) {
        Booking booking = ledger.liveBooking(jobId);
        if (end <= Math.max(booking.start(), now()) || end > Durations.END_OF_TIME) {
            throw new InputException("job " + jobId + " cannot end at " + end + " when it is " + now());
        }
        if (end > booking.end() && !machine.calendar().admits(booking.holding(), booking.end(), end)) {
            return false;
        }
        ledger.setEnd(booking, end);
        return true;
    }

    /** Cancels a job if it is not over, and drops its record. */
    public void forget(long jobId) {
        ledger.forget(jobId);
    }

    /** Returns a job that was granted and not forgotten. */
    public Optional<Job> job(long jobId) {
        return Optional.ofNullable(ledger.job(jobId));
    }

    /** Returns what a job that is not over holds or has reserved by now. It has no slots, as if it had been adopted. */
    public Optional<Allocation> allocation(long jobId) {
        return Optional.ofNullable(ledger.entry(jobId).booking())
                .map(booking -> new Allocation(
                        jobId, booking.runs(), booking.start(), booking.end(), machine.printer(), machine.settings()));
    }

    /** Returns whether a job that is not over holds something that is down, or has lost vertices to {@link #remove}. */
    public boolean isImpaired(long jobId) {
        return ledger.isLive(jobId)
                && (ledger.hasLostVertices(jobId)
                        || machine.matcher()
                                .holdsAnythingDown(ledger.liveBooking(jobId).holding()));
    }

    /** Returns every job that was granted and not forgotten, by id. */
    public List<Job> jobs() {
        return ledger.jobs();
    }

    /**
     * Marks a vertex up or down. Nothing is granted by way of a down vertex, though what has another parent can still be reached through that. Jobs that are there already stay.
     *
     * @throws InputException if no vertex has the path
     */
    public void setStatus(String path, boolean up) {
        machine.setStatus(path, up);
    }

    /**
     * Gives a vertex a property, or a new value for it.
     *
     * @throws InputException if no vertex has the path
     */
    public void setProperty(String path, String key, String value) {
        machine.setProperty(path, key, value);
    }

    /**
     * Takes a property from a vertex.
     *
     * @throws InputException if no vertex has the path, or none of those has the property
     */
    public void removeProperty(String path, String key) {
        machine.removeProperty(path, key);
    }

    /** Adds the vertices of a JGF file that the graph lacks; one that does not join it is an {@link InputException}. */
    public void attach(Path jgf) {
        attach(jgf, warning -> {});
    }

    /** Adds vertices as {@link #attach(Path)} does, and gives {@code warnings} a line for each probable mistake. */
    public void attach(Path jgf, Consumer<String> warnings) {
        moveTo(GraphFiles.attach(graph(), jgf, warnings));
    }

    /**
     * Takes a vertex and all beneath it out of the graph. Jobs lose what they held there, and keep the rest.
     *
     * @throws InputException if no vertex has the path, or it is the root
     */
    public void remove(String path) {
        removeSubtrees(machine.positionsAt(path));
    }

    /**
     * Takes the nodes of these ranks out of the graph, as {@link #remove(String)} does.
     *
     * @throws InputException if a rank is not in the graph
     */
    public void remove(IdSet ranks) {
        removeSubtrees(machine.nodesOf(ranks));
    }

    private void removeSubtrees(BitSet tops) {
        if (tops.get(Topology.ROOT)) {
            throw new InputException("the root cannot be removed");
        }
        moveTo(graph().without(machine.topology().verticesOnlyWithin(tops)));
    }

    private void moveTo(ResourceGraph changed) {
        IndexedMachine next = IndexedMachine.of(changed, machine.settings(), now());
        ledger.moveTo(next);
        takeOver(next);
    }

    /** The jobs must be in the new machine's calendar. */
    void takeOver(IndexedMachine next) {
        next.matcher().succeed(machine.matcher());
        machine = next;
    }

    /**
     * Prints the vertices that meet an expression such as {@code status=up and sched-now=free}, with their ancestors.
     *
     * @return empty if there are none
     * @throws InputException if the expression is malformed
     */
    public String find(String expression, Format format) {
        Settings settings = machine.settings();
        Findings findings =
                new Findings(expression, machine.census(), settings.filters(), format, settings.findsAsFluxion());
        return machine.printer().findings(findings, format, findings.keepsBareNodes());
    }

    /** Returns the load of every node, in graph order. */
    public List<NodeLoad> nodeLoads() {
        BitSet root = new BitSet();
        root.set(Topology.ROOT);
        return NodeLoads.within(machine, root);
    }

    /**
     * Returns the load of the nodes at or beneath a path, or of the one that it lies in.
     *
     * @throws InputException if no vertex has the path
     */
    public List<NodeLoad> nodeLoads(String path) {
        return NodeLoads.within(machine, machine.positionsAt(path));
    }

    /** Returns how many vertices all searches so far have visited: a measure of their cost that does not vary. */
    public long visits() {
        return machine.matcher().visits();
    }

    /** Returns how many questions so far have used up the search budget. */
    public long searchesGivenUp() {
        return machine.matcher().givenUp();
    }
}
