package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.NodeLoad;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Answers each command with one line of JSON. docs/json.md has the schema. */
final class JsonReplies implements Replies {
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final String RESULTS = "results";

    private final PromptState state;
    private final Scheduler scheduler;
    private final Output output;

    /** The commands under way, the innermost first. */
    private final Deque<ObjectNode> open = new ArrayDeque<>();

    JsonReplies(PromptState state, Output output) {
        this.state = state;
        this.output = output;
        scheduler = state.scheduler();
    }

    private ObjectNode reply() {
        return open.getFirst();
    }

    @Override
    public void begin(int line) {
        ObjectNode reply = open.isEmpty()
                ? JSON.createObjectNode()
                : reply().withArrayProperty(RESULTS).addObject().put("line", line);
        open.addFirst(reply.put("ok", true).putNull("command"));
    }

    @Override
    public void identify(Verb verb) {
        reply().put("command", verb.word);
        if (verb == Verb.MULTI_MATCH || verb == Verb.SOURCE) {
            reply().putArray(RESULTS);
        }
    }

    @Override
    public void end(boolean isDone) {
        if (!isDone && reply().get("ok").asBoolean()) {
            failed("", new InputException("the run ends here; standard error says why"));
        }
        ObjectNode reply = open.removeFirst();
        if (open.isEmpty()) {
            output.answer(JSON.writeValueAsString(reply) + "\n");
        }
    }

    @Override
    public void failed(String place, InputException fault) {
        // What it had done is taken back; the commands of a sourced file stand.
        if (!reply().path("command").asString("").equals(Verb.SOURCE.word)) {
            reply().retain("line", "ok", "command");
        }
        reply().put("ok", false).put("error", fault.getMessage());
    }

    @Override
    public void ruled(Ruling ruling) {
        ObjectNode into =
                reply().has(RESULTS) ? reply().withArrayProperty(RESULTS).addObject() : reply();
        if (ruling.mode().books()) {
            into.put("jobid", ruling.jobId());
        }
        if (ruling.reason() != null) {
            putReason(into, ruling.reason());
        } else if (ruling.mode() == MatchMode.SATISFIABILITY) {
            into.put("verdict", "satisfiable");
        } else {
            Allocation allocation = ruling.outcome().orElseThrow();
            into.put("verdict", ruling.state(allocation, scheduler.now()).toLowerCase(Locale.ROOT));
            putPlace(into, allocation);
            putResources(into, ruling.resources());
        }
        if (state.style().timed()) {
            into.put("seconds", JobLog.seconds(ruling.nanos())).put("visits", Math.max(0, ruling.visits()));
        }
    }

    private static void putPlace(ObjectNode into, Allocation allocation) {
        into.put("start", allocation.start()).put("end", allocation.end());
        into.put("hosts", allocation.hosts().toString())
                .put("ranks", allocation.ranks().toString());
    }

    private static void putResources(ObjectNode into, String resources) {
        into.putRawValue("R", new RawValue(resources.isEmpty() ? "null" : resources.strip()));
    }

    private static void putReason(ObjectNode into, Explanation explanation) {
        Outcome outcome = explanation.outcome();
        String verdict = outcome instanceof Outcome.Granted
                ? "fits"
                : outcome instanceof Outcome.Busy
                        ? "busy"
                        : outcome instanceof Outcome.Unsatisfiable ? "unsatisfiable" : "undecided";
        into.put("verdict", verdict).put("reason", explanation.summary());
    }

    @Override
    public void explained(Explanation explanation) {
        putReason(reply(), explanation);
        reply().put("need", explanation.need()).put("fit", explanation.fit());
        ArrayNode tallies = reply().putArray("tallies");
        for (Explanation.Tally tally : explanation.tallies()) {
            ArrayNode causes = tallies.addObject()
                    .put("type", tally.type())
                    .put("usable", tally.serving())
                    .putArray("causes");
            for (Explanation.Cause cause : tally.causes()) {
                causes.addObject()
                        .put("reason", cause.reason())
                        .put("count", cause.names().size())
                        .put("names", cause.names().toString())
                        .put("most", orNull(cause.most()));
            }
        }
        reply().put("earliest_start", orNull(explanation.earliestStart()));
        explanation.jobsInTheWay().forEach(reply().putArray("jobs_in_the_way")::add);
    }

    private static @Nullable Long orNull(OptionalLong number) {
        return number.isPresent() ? number.getAsLong() : null;
    }

    @Override
    public void explained(JobReport job) {
        described(job);
        if (job.reason() != null) {
            explained(job.reason());
        }
    }

    @Override
    public void described(JobReport job) {
        putJob(reply(), job);
        if (job.held() != null) {
            putPlace(reply(), job.held());
            JobReport.amounts(job.held(), scheduler.graph()).forEach(reply().putObject("holds")::put);
            putResources(reply(), job.held().print(state.style().withoutJobspec()));
        }
        if (job.reason() != null) {
            putReason(reply(), job.reason());
        }
    }

    private static void putJob(ObjectNode into, JobReport job) {
        into.put("jobid", job.id()).put("state", job.state().toLowerCase(Locale.ROOT));
        into.put("request", job.request()).put("seconds", JobLog.seconds(job.nanos()));
        if (job.job() != null) {
            into.put("start", job.job().start()).put("end", job.job().end());
        }
    }

    @Override
    public void listed(Stream<JobReport> jobs) {
        ArrayNode all = reply().putArray("jobs");
        jobs.forEach(job -> putJob(all.addObject(), job));
    }

    @Override
    public void totalled(JobLog.Totals totals) {
        reply().put("matched", totals.matched())
                .put("min_seconds", JobLog.seconds(totals.fastest()))
                .put("max_seconds", JobLog.seconds(totals.slowest()))
                .put("mean_seconds", JobLog.seconds(totals.mean()));
    }

    @Override
    public void advanced(List<Job> events) {
        ArrayNode all = reply().put("now", scheduler.now()).putArray("events");
        for (Job job : events) {
            boolean started = job.state() == Job.State.ALLOCATED;
            all.addObject()
                    .put("jobid", job.id())
                    .put("event", started ? "started" : "ended")
                    .put("at", started ? job.start() : job.end())
                    .put("impaired", started && scheduler.isImpaired(job.id()));
        }
    }

    @Override
    public void found(String expression, String resources) {
        putResources(reply(), resources);
    }

    @Override
    public void showed(List<NodeLoad> nodes) {
        ArrayNode all = reply().put("now", scheduler.now()).putArray("nodes");
        for (NodeLoad node : nodes) {
            all.addObject()
                    .put("name", node.name())
                    .put("parent", node.parent())
                    .put("up", node.up())
                    .put("held", node.held())
                    .put("capacity", node.capacity())
                    .put("in_use", node.inUse())
                    .put("reserved", node.reserved());
        }
    }

    @Override
    public void status(String target, int[] vertices) {
        ResourceGraph graph = scheduler.graph();
        ArrayNode all = reply().putArray("vertices");
        for (int vertex : vertices) {
            ObjectNode one = all.addObject()
                    .put("name", graph.name(vertex))
                    .put("path", graph.path(vertex, ResourceGraph.CONTAINMENT))
                    .put("status", graph.isUp(vertex) ? "up" : "down");
            graph.properties(vertex).forEach(one.putObject("properties")::put);
        }
    }

    @Override
    public void properties(String target, int[] vertices) {
        status(target, vertices);
    }

    @Override
    public void file(String name, String text) {
        reply().put("text", text);
    }

    @Override
    public void help(List<Verb> verbs) {
        ArrayNode all = reply().putArray("commands");
        verbs.forEach(verb -> all.addObject().put("usage", verb.usage()).put("summary", verb.summary));
    }

    @Override
    public void setting(String name, String value) {
        reply().put(name, value);
    }

    @Override
    public void undid(String command) {
        reply().put("undone", command);
    }
}
