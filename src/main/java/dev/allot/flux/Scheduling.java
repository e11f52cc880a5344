package dev.allot.flux;

import dev.allot.emit.Format;
import dev.allot.engine.Grant;
import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Message;
import dev.allot.flux.wire.RpcException;
import dev.allot.notation.IdSet;
import dev.allot.notation.SyntaxException;
import dev.allot.queue.job.Decision;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers the job manager and the users of an instance from the queue (RFC 27), until the broker goes away. */
final class Scheduling implements AutoCloseable {
    /** How many messages are taken in before the queue's decisions are carried out. */
    private static final int BATCH = 256;

    private static final Set<String> OPEN_TO_GUESTS = Set.of("feasibility.check", "sched.resource-status");

    private final Broker broker;
    private final LivePolicies policies;
    private final QueueClock clock;
    private final Consumer<String> warnings;

    private final JobStore store;
    private final AllocResponses responses;
    private final Annotations annotations;
    private final InstanceQueues queues;
    private final Instance instance;
    private final FluxionRequests fluxion;
    private final IdSet firstRanks;
    private final Map<Long, LiveJob> jobs = new HashMap<>();
    private final @Nullable TraceRecorder recorder;
    private LiveQueue queue;

    /** How many of the jobs that were waiting for a scheduler have yet to come. */
    private int backlog;

    /** Takes over the running jobs, and tells the job manager to send the others. */
    Scheduling(Broker broker, LiveSettings settings, DoubleSupplier wall, Consumer<String> warnings)
            throws InterruptedException {
        this.broker = broker;
        this.warnings = warnings;
        clock = new QueueClock(wall);
        store = new JobStore(broker);
        responses = new AllocResponses(broker);
        annotations = new Annotations(responses, clock);
        queues = new InstanceQueues(broker);
        Handshake handshake = new Handshake(broker, store);
        handshake.addServices();
        instance = handshake.acquire(settings.graph(), warnings);
        firstRanks = instance.ranks();
        queues.refresh("", clock.wall());
        policies = LivePolicies.of(settings, queues.config(), warnings);
        fluxion = new FluxionRequests(instance);
        backlog = handshake.ready();
        handshake.holders().forEach(job -> jobs.put(job.id, job));
        clock.tick();
        queue = newQueue();
        recorder =
                settings.record() == null ? null : new TraceRecorder(settings.record(), (long) clock.wall(), warnings);
        recordStatus();
    }

    String summary() {
        return "scheduling " + instance.ranks().size() + (instance.ranks().size() == 1 ? " node" : " nodes")
                + (jobs.isEmpty() ? "" : ", with " + jobs.size() + " running " + (jobs.size() == 1 ? "job" : "jobs"));
    }

    /** Waits for messages or for the queue's next task, and does all that follows from them. */
    void step() throws InterruptedException {
        double pause = Math.min(queue.nextWakeUp(), annotations.nextRound()) - clock.wall();
        Message message = broker.next((long) Math.ceil(pause * 1000));
        queue.timePassed();
        // News of the machine goes first, so that a free does not pass on a node that is known to be down.
        List<Message> requests = new ArrayList<>();
        for (int taken = 1; message != null; message = taken++ < BATCH ? broker.next(0) : null) {
            if (message.type() == Message.REQUEST) {
                requests.add(message);
            } else if (message.type() == Message.RESPONSE) {
                // The only request that is still open is the one for resources.
                machineChanged(Broker.result(message));
            }
        }
        for (Message request : requests) {
            serve(request);
        }
        upToDate();
        for (Map<LiveJob, Decision> made = queue.decisions(); !made.isEmpty(); made = queue.decisions()) {
            carryOut(made);
        }
        annotations.sendIfDue(queue);
    }

    private void serve(Message request) throws InterruptedException {
        try {
            if ((request.roles() & Message.OWNER) == 0 && !OPEN_TO_GUESTS.contains(request.topic())) {
                throw new RpcException(RpcException.NOT_PERMITTED, "only the instance's owner may ask that");
            }
            if (request.topic().startsWith(FluxionRequests.SERVICE + ".")) {
                broker.respond(request, fluxion.answer(request, this::upToDate));
                return;
            }
            upToDate();
            switch (request.topic()) {
                case "sched.alloc" -> alloc(request);
                case "sched.free" -> free(Broker.body(request));
                case "sched.cancel" -> cancel(Broker.body(request));
                case "sched.prioritize" -> prioritise(Broker.body(request));
                case "sched.expiration" -> changeExpiration(request);
                case "sched.resource-status" -> broker.respond(request, queue.status());
                case "feasibility.check" -> checkFeasibility(request);
                default -> throw new RpcException(RpcException.NO_SERVICE, "allot does not serve " + request.topic());
            }
        } catch (RpcException refusal) {
            broker.refuse(request, refusal);
        } catch (JacksonException | SyntaxException malformed) {
            broker.refuse(
                    request, new RpcException(RpcException.MALFORMED, "malformed request for " + request.topic()));
        }
    }

    private void alloc(Message request) throws InterruptedException {
        JsonNode body = Broker.body(request);
        long id = LiveJob.idOf(body);
        // Flux keeps a job back for its dependencies, so only one that waited for this scheduler has waited longer.
        double submitted = clock.wall();
        if (backlog > 0) {
            backlog--;
            submitted = Math.min(submitted, body.path("t_submit").asDouble(0));
        }
        Ask ask;
        try {
            ask = read(body);
        } catch (RpcException malformed) {
            responses.deny(request, id, String.valueOf(malformed.getMessage()));
            return;
        }
        if (jobs.containsKey(id)) {
            responses.deny(request, id, "the scheduler already has a job with this id");
            return;
        }
        LiveJob job = new LiveJob(id, body, submitted, ask);
        job.request = request;
        jobs.put(id, job);
        queue.submit(job);
        annotations.stir();
    }

    private Ask read(JsonNode body) throws InterruptedException {
        Ask ask = Ask.read(body.path("jobspec"));
        if (queues.refresh(ask.queue(), clock.wall())) {
            rebuild();
        }
        return ask;
    }

    private void checkFeasibility(Message request) throws InterruptedException {
        JsonNode body = Broker.body(request);
        LiveJob job = new LiveJob(0, body, clock.wall(), read(body));
        Optional<String> rejection = queue.rejection(job);
        if (rejection.isPresent()) {
            throw new RpcException(RpcException.UNSATISFIABLE, rejection.get());
        }
        broker.respond(request, null);
    }

    private void free(JsonNode body) {
        LiveJob job = jobs.get(LiveJob.idOf(body));
        if (job != null && job.isRunning()) {
            IdSet freed = RankSets.ofR(body.path("R"));
            job.ranks = RankSets.where(job.ranks, rank -> !freed.contains(rank));
            if (body.path("final").asBoolean(job.ranks.isEmpty() || freed.isEmpty())) {
                leave(job);
            } else {
                queue.changed(job);
                annotations.stir();
            }
        }
    }

    /** A job that has been granted meanwhile is freed later. */
    private void cancel(JsonNode body) {
        LiveJob job = jobs.get(LiveJob.idOf(body));
        if (job != null && !job.isRunning()) {
            responses.cancel(job);
            leave(job);
        }
    }

    private void prioritise(JsonNode body) {
        List<LiveJob> changed = new ArrayList<>();
        for (JsonNode pair : body.required("jobs")) {
            LiveJob job = jobs.get(pair.required(0).longValue());
            if (job != null && !job.isRunning()) {
                job.priority = pair.required(1).longValue();
                changed.add(job);
            }
        }
        queue.reprioritised(changed);
        annotations.stir();
    }

    private void changeExpiration(Message request) {
        JsonNode body = Broker.body(request);
        LiveJob job = jobs.get(LiveJob.idOf(body));
        double expiration = LiveJob.limitOf(body.required("expiration"));
        if (job == null || !job.isRunning()) {
            throw new RpcException(RpcException.NOT_FOUND, "the job holds no resources");
        }
        if (expiration > instance.expiration()) {
            throw new RpcException(RpcException.INVALID, "the job would outlast the instance");
        }
        job.expiration = expiration;
        queue.changed(job);
        annotations.stir();
        broker.respond(request, null);
    }

    private void machineChanged(JsonNode news) {
        double end = instance.expiration();
        boolean isOtherGraph = instance.update(news);
        if (instance.expiration() != end) {
            // Flux moves the end of a job without a limit along with its own, and does not ask.
            jobs.values().stream()
                    .filter(job -> job.expiration == end && job.ask != null && Double.isInfinite(job.ask.duration()))
                    .forEach(job -> job.expiration = instance.expiration());
            rebuild();
        } else if (isOtherGraph) {
            rebuild();
        } else {
            queue.followStatus();
        }
        recordStatus();
        annotations.stir();
    }

    /** Returns the queue once it has heard of what Fluxion's clients have changed. */
    private LiveQueue upToDate() {
        fluxion.takeChanges().ifPresent(changes -> {
            if (changes.ofProperties()) {
                rebuild();
            } else if (!changes.marked().isEmpty()) {
                queue.statusChanged(changes.marked());
            }
            if (changes.ofNodes()) {
                queue.followStatus();
                recordStatus();
            }
            if (recorder != null) {
                changes.marked().forEach(change -> recorder.marked(change, clock.wall()));
            }
            annotations.stir();
        });
        return queue;
    }

    private void rebuild() {
        queue.close();
        queue = newQueue();
        annotations.stir();
    }

    private LiveQueue newQueue() {
        LiveQueue made = new LiveQueue(policies, instance, queues.site(), clock, warnings);
        made.enter(jobs.values());
        return made;
    }

    private void carryOut(Map<LiveJob, Decision> decisions) throws InterruptedException {
        double now = clock.wall();
        Map<LiveJob, ObjectNode> grants = new LinkedHashMap<>();
        decisions.forEach((job, decision) -> {
            if (!(decision instanceof Decision.Start start)) {
                deny(job, ((Decision.Reject) decision).reason());
            } else if (now >= instance.expiration()) {
                deny(job, "the instance has expired");
            } else {
                job.start = now;
                job.expiration = Math.min(now + Objects.requireNonNull(job.ask).duration(), instance.expiration());
                job.ranks = start.grant().ranks();
                ObjectNode r = job.ranks.isEmpty() ? null : rOf(job, start.grant());
                if (r != null && r.at("/execution/R_lite").valueStream().allMatch(Scheduling::hasCores)) {
                    grants.put(job, r);
                } else {
                    deny(job, "it asks for no node, or for no core on one, which Flux cannot run");
                }
            }
        });
        try {
            store.commit(grants);
            grants.forEach((job, r) -> responses.succeed(job, r, annotations.areShownFor(job)));
        } catch (RpcException unstored) {
            grants.keySet().forEach(job -> deny(job, "its R could not be stored: " + unstored.getMessage()));
        }
        annotations.stir();
    }

    private static boolean hasCores(JsonNode ranks) {
        return ranks.path("children").has("core");
    }

    /** JGF keeps what R cannot say, for a restart and for an instance nested in the job. */
    private ObjectNode rOf(LiveJob job, Grant grant) {
        ObjectNode r = Broker.JSON
                .readTree(grant.print(instance.isBeyondR() ? Format.RV1 : Format.RV1_NOSCHED))
                .asObject();
        WholeUnits.dropUnheld(r, grant, instance.graph());
        JsonNode tree = instance.treePoolOf(job.ranks);
        if (instance.isBeyondR() && policies.namesWriter()) {
            r.withObjectProperty("scheduling").put("writer", "fluxion:jgf");
        } else if (!instance.isBeyondR() && tree != null) {
            r.set("scheduling", tree);
        }
        r.withObjectProperty("execution")
                .put("starttime", job.start)
                .put("expiration", Double.isFinite(job.expiration) ? job.expiration : 0);
        return r;
    }

    private void deny(LiveJob job, String reason) {
        responses.deny(Objects.requireNonNull(job.request), job.id, reason);
        job.holds = List.of();
        leave(job);
    }

    private void leave(LiveJob job) {
        jobs.remove(job.id);
        queue.remove(job);
        annotations.stir();
        if (recorder != null) {
            recorder.left(job, clock.wall());
        }
    }

    private void recordStatus() {
        if (recorder != null) {
            recorder.followStatus(firstRanks, instance, clock.wall());
        }
    }

    @Override
    public void close() throws IOException {
        queue.close();
        if (recorder != null) {
            recorder.close();
        }
    }
}
