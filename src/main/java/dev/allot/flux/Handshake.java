package dev.allot.flux;

import dev.allot.engine.NamedResources;
import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.RpcException;
import dev.allot.graph.index.VertexNames;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes allot an instance's scheduler: its services, the machine, and the jobs that already run (RFC 27, 28). */
final class Handshake {
    private final Broker broker;
    private final JobStore store;

    Handshake(Broker broker, JobStore store) {
        this.broker = broker;
        this.store = store;
    }

    void addServices() throws InterruptedException {
        for (String service : List.of("sched", "feasibility", FluxionRequests.SERVICE)) {
            try {
                broker.call("service.add", Map.of("service", service));
            } catch (RpcException refused) {
                throw refused.errno() != RpcException.EXISTS
                        ? refused
                        : new RpcException(
                                refused.errno(),
                                "another scheduler is loaded, and serves '" + service
                                        + "'; remove it first, as with 'flux module remove sched-simple'");
            }
        }
    }

    /** Asks for the machine. The responses after the first come unasked. */
    Instance acquire(@Nullable GivenGraph given, Consumer<String> warnings) throws InterruptedException {
        JsonNode first = broker.await(broker.stream("resource.acquire", Map.of()));
        IdSet acquired = RankSets.ofR(first.required("resources"));
        boolean hasOthers = given != null
                && VertexNames.nodes(given.graph())
                        .anyMatch(node -> !acquired.contains(given.graph().rank(node)));
        IdSet all = hasOthers
                ? RankSets.ofR(broker.call("resource.status", Map.of()).path("R"))
                : acquired;
        return new Instance(first, given, RankSets.where(all, rank -> !acquired.contains(rank)), warnings);
    }

    /** Has the job manager send the waiting jobs, and returns how many there are. */
    int ready() throws InterruptedException {
        hello();
        return broker.call("job-manager.sched-ready", Map.of("mode", "unlimited"))
                .path("count")
                .asInt(0);
    }

    /** Returns the jobs that hold resources. No one is told of a free before {@link #ready}, so this must follow it. */
    List<LiveJob> holders() throws InterruptedException {
        List<LiveJob> jobs = new ArrayList<>();
        for (JsonNode holder : hello()) {
            jobs.add(running(holder));
        }
        return jobs;
    }

    private List<JsonNode> hello() throws InterruptedException {
        int tag = broker.stream("job-manager.sched-hello", Map.of("partial-ok", true));
        List<JsonNode> holders = new ArrayList<>();
        try {
            while (true) {
                holders.add(broker.await(tag));
            }
        } catch (RpcException end) {
            if (end.errno() != RpcException.END_OF_STREAM) {
                throw end;
            }
        }
        return holders;
    }

    private LiveJob running(JsonNode holder) throws InterruptedException {
        long id = LiveJob.idOf(holder);
        JsonNode r = store.read(id, "R");
        String text = Broker.JSON.writeValueAsString(r);
        String name = "the R of job " + id;
        IdSet freed = RankSets.of(holder.path("free"));
        LiveJob job = new LiveJob(id, holder, holder.path("t_submit").asDouble(0), askOf(id));
        job.holds = r.path("scheduling").has("graph")
                ? List.of(
                        NamedResources.of(NamedResources.Kind.JGF, Input.ofText(text, name)),
                        NamedResources.of(NamedResources.Kind.RV1, Input.ofText(text, name)))
                : List.of(NamedResources.of(NamedResources.Kind.RV1, Input.ofText(text, name)));
        job.ranks = RankSets.where(RankSets.ofR(r), rank -> !freed.contains(rank));
        job.start = r.path("execution").path("starttime").asDouble(0);
        job.expiration = LiveJob.limitOf(r.path("execution").path("expiration"));
        return job;
    }

    /** Only the record needs the jobspec of a running job, so one that cannot be had stops nothing. */
    private @Nullable Ask askOf(long id) throws InterruptedException {
        try {
            return Ask.read(store.read(id, "jobspec"));
        } catch (RpcException unreadable) {
            return null;
        }
    }
}
