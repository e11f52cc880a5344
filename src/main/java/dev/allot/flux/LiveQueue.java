package dev.allot.flux;

import dev.allot.emit.Format;
import dev.allot.engine.Engine;
import dev.allot.engine.EngineOptions;
import dev.allot.engine.NamedResources;
import dev.allot.flux.wire.Broker;
import dev.allot.graph.index.VertexNames;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.queue.Dispatcher;
import dev.allot.queue.QueueSettings;
import dev.allot.queue.VertexStatus;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.site.SiteRules;
import dev.allot.queue.terms.Ending;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.Membership;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The queue of a replay, over one graph and one set of queues. When either changes, a new one is made and given every
 * job again, as after a restart.
 */
final class LiveQueue {
    /** Stands for the request of a running job, which the queue never looks at. */
    private static final RequestKind PLACED = new RequestKind(Jobspec.ofShape("node"));

    /** Jobs without a limit are planned to end a second apart, so that none backfills before another's end. */
    private static final int UNLIMITED_ENDS = 1 << 20;

    private static final int KINDS_KEPT = 4096;
    private static final Pattern JOB_TERM = Pattern.compile("(?<=jobid-[a-z]{1,8}=)\\d+");

    private final Instance instance;
    private final QueueClock clock;
    private final Engine engine;
    private final @Nullable SiteRules site;
    private final QueuePolicy policy;
    private final Dispatcher dispatcher;
    private final Consumer<String> warnings;
    private final Map<LiveJob, Ticket> tickets = new HashMap<>();
    private final Map<Ticket, LiveJob> waiting = new HashMap<>();

    /** The running jobs that the graph has no place for. Their nodes count as down until they are freed. */
    private final Set<LiveJob> strays = new HashSet<>();

    /** Jobs that ask for the same share one kind, and so all that this queue learns of it. */
    private final Map<String, RequestKind> kinds = new HashMap<>();

    private IdSet down = IdSet.EMPTY;
    private long unlimited;

    LiveQueue(LivePolicies settings, Instance instance, Site queues, QueueClock clock, Consumer<String> warnings) {
        this.instance = instance;
        this.clock = clock;
        this.warnings = warnings;
        engine = Engine.of(instance.graph(), EngineOptions.DEFAULT.withPolicy(settings.match()), clock.now());
        if (!instance.ranks().isEmpty()) {
            engine.setStatus(VertexNames.ofRanks(instance.ranks()), true);
        }

        site = queues.isGiven()
                ? new SiteRules(queues, engine.inventory(), new SiteRules.Needs(false, false, List.of()))
                : null;
        policy = settings.queue().get();
        dispatcher = new Dispatcher(
                engine,
                new QueueSettings(
                        policy,
                        Objects.requireNonNullElseGet(settings.timing(), policy::timing),
                        settings.queueDepth(),
                        settings.reservationDepth(),
                        site == null ? QueueRules.PLAIN : site.rules(),
                        Reservations.PINNED),
                MatchMeter.NONE);
    }

    /** Enters the jobs of a new queue. */
    void enter(Collection<LiveJob> jobs) {
        jobs.stream().filter(LiveJob::isRunning).forEach(this::adopt);
        followStatus();
        jobs.stream()
                .filter(job -> !job.isRunning())
                .sorted(Comparator.<LiveJob>comparingLong(job -> -job.priority).thenComparingLong(job -> job.id))
                .forEach(this::submit);
    }

    private void adopt(LiveJob job) {
        String obstacle = "another job holds the same resources";
        for (NamedResources held : job.holds) {
            try {
                Optional<Ticket> ticket = dispatcher.adopted(running(job), held.onRanks(ranksOf(job)));
                if (ticket.isPresent()) {
                    holds(job, ticket.get());
                    return;
                }
            } catch (InputException unknown) {
                obstacle = unknown.reason();
            }
        }
        strays.add(job);
        warnings.accept("rank " + job.ranks + " is kept from new jobs until job " + job.id + " is freed: " + obstacle);
    }

    private void holds(LiveJob job, Ticket ticket) {
        tickets.put(job, ticket);
        job.holds = List.of(NamedResources.of(Objects.requireNonNull(ticket.grant())));
    }

    private IdSet ranksOf(LiveJob job) {
        return RankSets.where(job.ranks, instance.ranks()::contains);
    }

    private Submission running(LiveJob job) {
        double left = job.expiration - clock.toWall(clock.now());
        return new Submission(Long.toString(job.id), clock.now(), QueueClock.planned(Math.floor(left)), PLACED);
    }

    /** Tells the queue which nodes have gone down or come up. */
    void followStatus() {
        IdSet before = down;
        down = RankSets.where(
                instance.ranks(),
                rank -> !instance.isUp(rank) || strays.stream().anyMatch(job -> job.ranks.contains(rank)));
        List<VertexStatus> changes = new ArrayList<>();
        for (boolean up : new boolean[] {false, true}) {
            IdSet ranks = up
                    ? RankSets.where(before, rank -> !down.contains(rank))
                    : RankSets.where(down, rank -> !before.contains(rank));
            if (!ranks.isEmpty()) {
                changes.add(new VertexStatus(VertexNames.ofRanks(ranks), up));
            }
        }
        if (!changes.isEmpty()) {
            dispatcher.statusChanged(changes);
        }
    }

    /** Vertices that are no nodes have been marked in the instance's graph. */
    void statusChanged(List<VertexStatus> changes) {
        dispatcher.statusChanged(changes);
    }

    void submit(LiveJob job) {
        Ticket ticket = dispatcher.submitted(submission(job));
        tickets.put(job, ticket);
        waiting.put(ticket, job);
    }

    /** Returns why a job could never run. */
    Optional<String> rejection(LiveJob job) {
        return dispatcher.rejection(submission(job));
    }

    private Submission submission(LiveJob job) {
        Ask ask = Objects.requireNonNull(job.ask);
        long estimate = QueueClock.planned(ask.duration());
        JobTerms terms = new JobTerms(
                ask.queue().isEmpty() ? List.of() : List.of(ask.queue()),
                "",
                "",
                "",
                job.priority,
                0,
                List.of(),
                false,
                "",
                0,
                "",
                null,
                false,
                false);
        Submission submission = new Submission(
                job.id,
                Long.toString(job.id),
                ask.name(),
                job.user,
                clock.fromWall(job.submitted),
                estimate < QueueClock.LONGEST ? estimate : estimate + 1 + unlimited++ % UNLIMITED_ENDS,
                kindOf(ask),
                terms,
                Membership.NONE);
        return site == null ? submission : site.entries(submission).get(0);
    }

    private RequestKind kindOf(Ask ask) {
        if (kinds.size() >= KINDS_KEPT) {
            kinds.clear();
        }
        return kinds.computeIfAbsent(ask.request(), request -> new RequestKind(ask.jobspec()));
    }

    void reprioritised(List<LiveJob> jobs) {
        dispatcher.reprioritised(jobs.stream()
                .collect(Collectors.toMap(
                        job -> Objects.requireNonNull(tickets.get(job)), job -> job.priority, (one, same) -> one)));
    }

    /** A running job has fewer ranks, or another expiration. */
    void changed(LiveJob job) {
        Ticket ticket = tickets.get(job);
        if (ticket == null) {
            followStatus();
        } else {
            holds(job, dispatcher.changed(ticket, running(job), job.holds.get(0).onRanks(ranksOf(job))));
        }
    }

    /** A job was freed, cancelled or refused. */
    void remove(LiveJob job) {
        Ticket ticket = tickets.remove(job);
        if (ticket != null) {
            waiting.remove(ticket);
            dispatcher.ended(ticket, job.isRunning() ? Ending.COMPLETED : Ending.FAILED);
        } else if (strays.remove(job)) {
            followStatus();
        }
    }

    void timePassed() {
        dispatcher.timePassed(clock.tick());
    }

    /** Returns the decisions since the last call, but for those on jobs that have left meanwhile. */
    Map<LiveJob, Decision> decisions() {
        Map<LiveJob, Decision> decisions = new LinkedHashMap<>();
        for (Decision decision : dispatcher.caughtUp()) {
            LiveJob job = waiting.remove(decision.job());
            if (job != null) {
                decisions.put(job, decision);
                if (decision instanceof Decision.Start) {
                    holds(job, decision.job());
                } else {
                    tickets.remove(job);
                }
            }
        }
        return decisions;
    }

    /** Returns when the queue next has work to do, in seconds since 1970. */
    double nextWakeUp() {
        return clock.toWall(dispatcher.nextWakeUp());
    }

    /** Says why each waiting job waits, and for the first {@code depth} in line, until when. */
    Map<LiveJob, Outlook> outlooks(int depth) {
        Map<Ticket, Long> starts = dispatcher.forecast(depth);
        Iterator<Optional<String>> obstacles =
                dispatcher.obstacles(List.copyOf(starts.keySet())).iterator();
        Map<LiveJob, Outlook> outlooks = new LinkedHashMap<>();
        starts.forEach((ticket, start) -> {
            // A job that fits now waits for the policy's timer.
            double time = start > clock.now() ? clock.toWall(start) : nextWakeUp();
            boolean isKnown =
                    time < Math.min(instance.expiration(), clock.toWall(clock.now() + QueueClock.LONGEST / 2));
            outlooks.put(
                    Objects.requireNonNull(waiting.get(ticket)),
                    new Outlook(obstacles.next().orElse(Planner.EARLIER_JOBS), isKnown ? time : Outlook.UNKNOWN));
        });
        Outlook farBack = new Outlook(Planner.EARLIER_JOBS, Outlook.UNKNOWN);
        waiting.values().forEach(job -> outlooks.putIfAbsent(job, farBack));
        return outlooks;
    }

    /** Returns the answer to {@code sched.resource-status}: three Rs, each of which is null if it would be empty. */
    JsonNode status() {
        ObjectNode status = Broker.JSON.createObjectNode();
        Map.of("all", "status=up or status=down", "down", "status=down", "allocated", "sched-now=allocated")
                .forEach((key, expression) -> status.set(key, find(expression, Format.RV1_NOSCHED)));
        return status;
    }

    /** Returns what an expression finds, or JSON's null. A format that is not JSON is given as a string. */
    JsonNode find(String expression, Format format) {
        String found = engine.find(JOB_TERM.matcher(expression).replaceAll(term -> bookedAs(term.group())), format);
        if (found.isEmpty()) {
            return Broker.JSON.nullNode();
        }
        return format == Format.SIMPLE || format == Format.PRETTY_SIMPLE
                ? Broker.JSON.valueToTree(found)
                : Broker.JSON.readTree(found);
    }

    void close() {
        policy.finish();
    }

    /** Turns Flux's id of a job into the calendar's, or into one that no booking has. */
    private String bookedAs(String id) {
        return Long.toString(tickets.entrySet().stream()
                .filter(entry -> Long.toString(entry.getKey().id).equals(id))
                .mapToLong(entry -> entry.getValue().arrival())
                .findAny()
                .orElse(Long.MAX_VALUE));
    }
}
