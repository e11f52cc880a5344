package dev.allot.flux;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.RpcException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an instance keeps of its jobs in its KVS (RFC 11, 16). */
final class JobStore {
    /** Asks for a value with the updates that the job has had since. */
    private static final int CURRENT = 2;

    private final Broker broker;

    JobStore(Broker broker) {
        this.broker = broker;
    }

    /** Stores the R of each job, all or none. */
    void commit(Map<LiveJob, ObjectNode> grants) throws InterruptedException {
        List<Object> writes = new ArrayList<>();
        grants.forEach((job, r) -> {
            String data = Base64.getEncoder().encodeToString(Broker.JSON.writeValueAsBytes(r));
            writes.add(Map.of(
                    "key", key(job.id, "R"), "flags", 0, "dirent", Map.of("ver", 1, "type", "val", "data", data)));
        });
        if (!writes.isEmpty()) {
            broker.call("kvs.commit", Map.of("namespace", "primary", "flags", 0, "ops", writes));
        }
    }

    /** Returns a job's R or jobspec. Only the job-info module, if it is loaded, knows of a later expiration. */
    JsonNode read(long id, String name) throws InterruptedException {
        try {
            JsonNode found = broker.call("job-info.lookup", Map.of("id", id, "keys", List.of(name), "flags", CURRENT));
            return Broker.JSON.readTree(found.required(name).stringValue());
        } catch (RpcException unanswered) {
            JsonNode found =
                    broker.call("kvs.lookup", Map.of("namespace", "primary", "flags", 0, "key", key(id, name)));
            return Broker.JSON.readTree(found.required("val").required("data").binaryValue());
        }
    }

    private static String key(long id, String name) {
        return "job." + HexFormat.of().toHexDigits(id).replaceAll("....", "$0.") + name;
    }
}
