package dev.allot.flux;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Message;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** The responses to {@code sched.alloc} (RFC 27). None is an error, which would stop all scheduling. */
final class AllocResponses {
    private static final int SUCCESS = 0;
    private static final int ANNOTATE = 1;
    private static final int DENY = 2;
    private static final int CANCEL = 3;

    private final Broker broker;

    AllocResponses(Broker broker) {
        this.broker = broker;
    }

    /** The R must be in the KVS already. The job manager has no use for its JGF. */
    void succeed(LiveJob job, ObjectNode r, boolean clearsAnnotations) {
        ObjectNode body = body(job, SUCCESS).set("R", r.without("scheduling"));
        if (clearsAnnotations) {
            annotations(body).putNull("reason_pending").putNull("t_estimate");
        }
        finish(job, body);
    }

    void annotate(LiveJob job, Outlook outlook) {
        ObjectNode body = body(job, ANNOTATE);
        annotations(body)
                .put("reason_pending", outlook.reason())
                .put("t_estimate", Double.isFinite(outlook.start()) ? Double.valueOf(outlook.start()) : null);
        broker.respond(Objects.requireNonNull(job.request), body);
    }

    void deny(Message request, long id, String reason) {
        broker.respond(request, Map.of("id", id, "type", DENY, "note", reason));
    }

    void cancel(LiveJob job) {
        finish(job, body(job, CANCEL));
    }

    private void finish(LiveJob job, ObjectNode body) {
        broker.respond(Objects.requireNonNull(job.request), body);
        job.request = null;
    }

    private static ObjectNode body(LiveJob job, int type) {
        return Broker.JSON.createObjectNode().put("id", job.id).put("type", type);
    }

    private static ObjectNode annotations(ObjectNode body) {
        return body.putObject("annotations").putObject("sched");
    }
}
