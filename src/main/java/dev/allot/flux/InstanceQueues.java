package dev.allot.flux;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.RpcException;
import dev.allot.io.Document;
import dev.allot.site.Site;
import dev.allot.site.load.FluxQueues;
import dev.allot.site.yaml.SiteReader;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An instance's queues (RFC 33) as a site. Their limits are left out, since Flux applies those on submission. */
final class InstanceQueues {
    /** The broker tells only its modules of a new configuration, so it is asked again after so many seconds. */
    private static final double FRESH_FOR = 1;

    private final Broker broker;
    private JsonNode known = Broker.JSON.createObjectNode();
    private JsonNode config = known;
    private Site site = Site.NONE;
    private double askedAt = Double.NEGATIVE_INFINITY;

    InstanceQueues(Broker broker) {
        this.broker = broker;
    }

    Site site() {
        return site;
    }

    /** Returns the whole configuration, as it was when last asked for. */
    JsonNode config() {
        return config;
    }

    /** Asks again if that is due, or a job names a queue that is not known. Returns whether the queues have changed. */
    boolean refresh(String wanted, double now) throws InterruptedException {
        boolean isKnown = site.isGiven() ? site.queue(wanted) != null : wanted.isEmpty();
        if (isKnown && now < askedAt + FRESH_FOR) {
            return false;
        }
        askedAt = now;
        JsonNode part;
        try {
            config = broker.call("config.get", Map.of());
            part = partOf(config);
        } catch (RpcException unanswered) {
            // Flux has put each queue's requirements into the jobs' constraints, so they hold all the same.
            return false;
        }
        if (part.equals(known)) {
            return false;
        }
        site = siteOf(part);
        known = part;
        return true;
    }

    /** Returns the part of a configuration that decides where jobs may run. */
    private static JsonNode partOf(JsonNode config) {
        ObjectNode part = Broker.JSON.createObjectNode();
        config.path("queues")
                .forEachEntry((name, queue) -> part.withObjectProperty("queues")
                        .set(name, queue.deepCopy().asObject().retain("hosts", "requires", "parent")));
        String defaults = "/policy/jobspec/defaults/system";
        if (!part.isEmpty() && config.at(defaults).has("queue")) {
            part.withObject(defaults).set("queue", config.at(defaults).get("queue"));
        }
        return part;
    }

    private static Site siteOf(JsonNode part) {
        return part.isEmpty()
                ? Site.NONE
                : SiteReader.read(FluxQueues.of(Document.parse(part.toString(), "the instance's configuration"))
                        .toDocument());
    }
}
