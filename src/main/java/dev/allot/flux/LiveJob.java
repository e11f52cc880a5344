package dev.allot.flux;

import dev.allot.engine.NamedResources;
import dev.allot.flux.wire.Message;
import dev.allot.notation.IdSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A job that Flux has asked resources for, or that holds some. Times are seconds since 1970. */
final class LiveJob {
    final long id;
    final String user;

    /** When the scheduler could first have started it. */
    final double submitted;

    /** Null for a job that was taken over with a jobspec that allot cannot read. */
    final @Nullable Ask ask;

    long priority;

    /** The request for its resources, until that has had its last response. */
    @Nullable
    Message request;

    /** The ways in which to name what it holds, the most exact first; none while it waits. */
    List<NamedResources> holds = List.of();

    /** The ranks that Flux has not freed yet. */
    IdSet ranks = IdSet.EMPTY;

    double start;
    double expiration;

    /** Takes the user and the priority from what the job manager says of the job. */
    LiveJob(long id, JsonNode job, double submitted, @Nullable Ask ask) {
        this.id = id;
        user = job.path("userid").asString("");
        priority = job.path("priority").asLong(0);
        this.submitted = submitted;
        this.ask = ask;
    }

    static long idOf(JsonNode body) {
        return body.required("id").longValue();
    }

    /** Reads an expiration or a duration, of which 0 stands for no limit. */
    static double limitOf(JsonNode seconds) {
        return seconds.asDouble(0) > 0 ? seconds.asDouble() : Double.POSITIVE_INFINITY;
    }

    boolean isRunning() {
        return !holds.isEmpty();
    }
}
