package dev.allot;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Holding;
import dev.allot.emit.Format;
import dev.allot.engine.Engine;
import dev.allot.engine.Explainer;
import dev.allot.engine.Grant;
import dev.allot.engine.ledger.Ledger;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.GraphFiles;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.Matcher;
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
import org.jspecify.annotations.Nullable;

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

    Scheduler(Ledger ledger) {
        this.ledger = ledger;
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
        return new Scheduler(new Ledger(Engine.of(graph, settings.options(), 0)));
    }

    private Engine engine() {
        return ledger.engine();
    }

    private Matcher matcher() {
        return engine().matcher();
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
        return engine().graph();
    }

    /** Returns the match policy. */
    public MatchPolicy policy() {
        return engine().options().policy();
    }

    /** Matches by another policy from now on. Jobs keep what they hold. */
    public void setPolicy(MatchPolicy policy) {
        ledger.takeOver(
                new Engine(engine().calendar(), graph(), engine().options().withPolicy(policy)));
    }

    /** Returns when a job next starts or ends, if one does before the end of time. */
    public OptionalLong nextChange() {
        long time = engine().calendar().nextChange();
        return time < Durations.END_OF_TIME ? OptionalLong.of(time) : OptionalLong.empty();
    }

    /** Returns the present time. */
    public long now() {
        return engine().now();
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
        return ledger.advanceTo(time).stream().map(Job::of).toList();
    }

    /** Returns the id that the next request to be booked will use, whether it is granted or refused. */
    public long nextJobId() {
        return ledger.nextId();
    }

    /** Books the request if it fits now. A refusal is never {@link Outcome.Unsatisfiable}: that is not looked into. */
    public Outcome allocate(Jobspec jobspec) {
        return book(matcher().now(matcher().compile(jobspec), jobspec.duration()), jobspec);
    }

    /** Books the request at the earliest time at which it fits for its whole duration. */
    public Outcome allocateOrReserve(Jobspec jobspec) {
        return book(matcher().earliest(matcher().compile(jobspec), jobspec.duration()), jobspec);
    }

    private Outcome book(Verdict verdict, Jobspec jobspec) {
        long id = useId();
        return verdict instanceof Verdict.Fits fits
                ? booked(engine().book(id, fits.selection(), jobspec))
                : answer(verdict, jobspec);
    }

    private long useId() {
        long id = ledger.nextId();
        ledger.use(id);
        return id;
    }

    private Outcome booked(@Nullable Grant grant) {
        if (grant == null) {
            return new Outcome.Busy();
        }
        ledger.add(grant.booking());
        return new Outcome.Granted(new Allocation(grant));
    }

    private Outcome answer(Verdict verdict, Jobspec jobspec) {
        if (verdict instanceof Verdict.Fits fits) {
            return new Outcome.Granted(
                    new Allocation(engine().grant(Allocation.NOT_BOOKED, fits.selection(), jobspec)));
        }
        if (verdict == Verdict.Refusal.BUSY) {
            return new Outcome.Busy();
        }
        return verdict == Verdict.Refusal.NEVER ? new Outcome.Unsatisfiable() : new Outcome.GaveUp();
    }

    /** Books the request at the earliest time within bounds at which it fits. A refusal is never unsatisfiable. */
    public Outcome allocateWithin(Jobspec jobspec, Bounds bounds) {
        return book(within(jobspec, bounds), jobspec);
    }

    /** Returns what {@link #allocateWithin} would, and books nothing. */
    public Outcome matchWithin(Jobspec jobspec, Bounds bounds) {
        return answer(within(jobspec, bounds), jobspec);
    }

    private Verdict within(Jobspec jobspec, Bounds bounds) {
        return matcher()
                .within(
                        matcher().compile(jobspec).among(bounds.nodes()),
                        jobspec.duration(),
                        bounds.from(),
                        bounds.until());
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
        return book(matcher().joined(selections), first);
    }

    /** Returns what {@link #allocate} would, and books nothing. */
    public Outcome match(Jobspec jobspec) {
        return answer(matcher().now(matcher().compile(jobspec), jobspec.duration()), jobspec);
    }

    /** Returns whether {@link #allocate} would grant the request. This is often known without choosing anything. */
    public boolean fits(Jobspec jobspec) {
        return matcher().fitsNow(matcher().compile(jobspec), jobspec.duration());
    }

    /** Returns what {@link #allocateOrReserve} would, and books nothing. */
    public Outcome matchEarliest(Jobspec jobspec) {
        return answer(matcher().earliest(matcher().compile(jobspec), jobspec.duration()), jobspec);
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
        return engine().without(
                        jobIds.stream().distinct().map(ledger::liveBooking).toList(), question);
    }

    /**
     * Looks for some time at which the request fits, not always the earliest, and books nothing. It is for a request
     * on which {@link #matchEarliest} gives up: times that are hard to decide are passed over.
     */
    public Outcome matchAnyTime(Jobspec jobspec) {
        return answer(matcher().anyKnownFit(matcher().compile(jobspec), jobspec.duration()), jobspec);
    }

    /**
     * Books the very resources of an earlier answer, for as long again, from the first time at which they are free.
     *
     * @return busy if any of them is down or never free, or the graph has changed its structure since
     */
    public Outcome rebook(Allocation earlier) {
        return booked(engine().rebook(useId(), earlier.grant()));
    }

    /**
     * Returns true only if a reservation of this request, cancelled and made again, is the very same as long as nothing
     * else was freed or marked up, and the clock has not reached it. Other jobs may have been booked meanwhile.
     */
    public boolean reservesSteadily(Jobspec jobspec) {
        return matcher().isSteady(matcher().compile(jobspec));
    }

    /** Asks whether the request would fit with every vertex up and idle. A grant is only some way that it would. */
    public Outcome satisfiable(Jobspec jobspec) {
        return answer(matcher().whenIdle(matcher().compile(jobspec), jobspec.duration()), jobspec);
    }

    /** Says what keeps the request from starting now, without looking for the time at which it could. */
    public Explanation explain(Jobspec jobspec) {
        return explain(jobspec, false);
    }

    /** Returns the summary of {@link #explain} at less cost, or nothing if the request fits now. */
    public Optional<String> explainBriefly(Jobspec jobspec) {
        return new Explainer(engine(), jobspec).briefly();
    }

    /** Says what keeps the request from starting now, when it could, and which jobs stand in its way. */
    public Explanation explainInFull(Jobspec jobspec) {
        return explain(jobspec, true);
    }

    private Explanation explain(Jobspec jobspec, boolean inFull) {
        Explainer.Reasons reasons = new Explainer(engine(), jobspec).explain(inFull);
        return Explanation.of(reasons, answer(reasons.verdict(), jobspec), graph());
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
        Holding holding = resources.named.holding(engine());
        ledger.use(jobId);
        return booked(engine().adopt(jobId, holding, start, end));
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
        ledger.shrink(booking, resources.named.takenFrom(engine(), booking.holding()));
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
        return ledger.setEnd(booking, end);
    }

    /** Cancels a job if it is not over, and drops its record. */
    public void forget(long jobId) {
        ledger.forget(jobId);
    }

    /** Returns a job that was granted and not forgotten. */
    public Optional<Job> job(long jobId) {
        return Optional.ofNullable(ledger.job(jobId)).map(Job::of);
    }

    /** Returns what a job that is not over holds or has reserved by now. It has no slots, as if it had been adopted. */
    public Optional<Allocation> allocation(long jobId) {
        return ledger.isLive(jobId)
                ? Optional.of(new Allocation(engine().grant(ledger.liveBooking(jobId))))
                : Optional.empty();
    }

    /** Returns whether a job that is not over holds something that is down, or has lost vertices to {@link #remove}. */
    public boolean isImpaired(long jobId) {
        return ledger.isLive(jobId)
                && (ledger.hasLostVertices(jobId)
                        || engine().calendar()
                                .down()
                                .touches(ledger.liveBooking(jobId).holding()));
    }

    /** Returns every job that was granted and not forgotten, by id. */
    public List<Job> jobs() {
        return ledger.jobs().stream().map(Job::of).toList();
    }

    /**
     * Marks a vertex up or down. Nothing is granted by way of a down vertex, though what has another parent can still be reached through that. Jobs that are there already stay.
     *
     * @throws InputException if no vertex has the path
     */
    public void setStatus(String path, boolean up) {
        engine().setStatus(path, up);
    }

    /**
     * Gives a vertex a property, or a new value for it.
     *
     * @throws InputException if no vertex has the path
     */
    public void setProperty(String path, String key, String value) {
        engine().setProperty(path, key, value);
    }

    /**
     * Takes a property from a vertex.
     *
     * @throws InputException if no vertex has the path, or none of those has the property
     */
    public void removeProperty(String path, String key) {
        engine().removeProperty(path, key);
    }

    /** Adds the vertices of a JGF file that the graph lacks; one that does not join it is an {@link InputException}. */
    public void attach(Path jgf) {
        attach(jgf, warning -> {});
    }

    /** Adds vertices as {@link #attach(Path)} does, and gives {@code warnings} a line for each probable mistake. */
    public void attach(Path jgf, Consumer<String> warnings) {
        ledger.moveTo(GraphFiles.attach(graph(), jgf, warnings));
    }

    /**
     * Takes a vertex and all beneath it out of the graph. Jobs lose what they held there, and keep the rest.
     *
     * @throws InputException if no vertex has the path, or it is the root
     */
    public void remove(String path) {
        removeSubtrees(engine().positionsAt(path));
    }

    /**
     * Takes the nodes of these ranks out of the graph, as {@link #remove(String)} does.
     *
     * @throws InputException if a rank is not in the graph
     */
    public void remove(IdSet ranks) {
        removeSubtrees(engine().nodesOf(ranks));
    }

    private void removeSubtrees(BitSet tops) {
        if (tops.get(Topology.ROOT)) {
            throw new InputException("the root cannot be removed");
        }
        ledger.moveTo(graph().without(engine().topology().verticesOnlyWithin(tops)));
    }

    /**
     * Prints the vertices that meet an expression such as {@code status=up and sched-now=free}, with their ancestors.
     *
     * @return empty if there are none
     * @throws InputException if the expression is malformed
     */
    public String find(String expression, Format format) {
        return engine().find(expression, format);
    }

    /** Returns the load of every node, in graph order. */
    public List<NodeLoad> nodeLoads() {
        BitSet root = new BitSet();
        root.set(Topology.ROOT);
        return NodeLoad.within(engine(), root);
    }

    /**
     * Returns the load of the nodes at or beneath a path, or of the one that it lies in.
     *
     * @throws InputException if no vertex has the path
     */
    public List<NodeLoad> nodeLoads(String path) {
        return NodeLoad.within(engine(), engine().positionsAt(path));
    }

    /** Returns how many vertices all searches so far have visited: a measure of their cost that does not vary. */
    public long visits() {
        return matcher().visits();
    }

    /** Returns how many questions so far have used up the search budget. */
    public long searchesGivenUp() {
        return matcher().givenUp();
    }
}
