package dev.allot.flux;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.RpcException;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a job's jobspec asks of the scheduler.
 *
 * @param request the resources and constraints alone, meaning what they do to Flux, as the text of {@code jobspec}
 * @param duration in seconds; infinity for no limit
 * @param queue empty if it names none
 */
record Ask(Jobspec jobspec, String request, double duration, String queue, String name) {
    /**
     * Reads what bears on a match, and nothing else.
     *
     * @throws RpcException if that is malformed
     */
    static Ask read(JsonNode jobspec) {
        JsonNode system = jobspec.path("attributes").path("system");
        JsonNode duration = system.path("duration");
        if (!jobspec.has("resources")) {
            throw malformed("missing key 'resources'");
        }
        if (!duration.isMissingNode() && !(duration.isNumber() && duration.asDouble(-1) >= 0)) {
            throw malformed("'duration' must be a number of seconds, 0 or more");
        }
        ObjectNode request = Broker.JSON
                .createObjectNode()
                .set("resources", jobspec.get("resources").deepCopy());
        WholeUnits.require(request.get("resources"), false);
        ObjectNode attributes = request.putObject("attributes");
        if (system.hasNonNull("constraints")) {
            attributes
                    .putObject("system")
                    .set("constraints", system.get("constraints").deepCopy());
            attributes.findValues("hostlist").forEach(Ask::respell);
        }
        String text = Broker.JSON.writeValueAsString(request);
        try {
            return new Ask(
                    Jobspec.parse(text, "jobspec"),
                    text,
                    LiveJob.limitOf(duration),
                    system.path("queue").asString(""),
                    system.path("job").path("name").asString(""));
        } catch (InputException fault) {
            throw malformed(fault.reason());
        }
    }

    /** Flux's users write hosts as its commands print them, where {@code n[01,5]} has {@code n5}. */
    private static void respell(JsonNode hostlists) {
        for (int i = 0; hostlists.isArray() && i < hostlists.size(); i++) {
            JsonNode hosts = hostlists.get(i);
            try {
                if (hosts.isString()) {
                    String respelt = Hostlist.parseAsSpelt(hosts.asString()).toString();
                    hostlists.asArray().set(i, respelt);
                }
            } catch (InputException fault) {
                throw malformed(fault.reason());
            }
        }
    }

    private static RpcException malformed(String reason) {
        return new RpcException(RpcException.INVALID, "malformed jobspec: " + reason);
    }
}
