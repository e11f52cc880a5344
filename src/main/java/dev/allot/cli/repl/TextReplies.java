package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.NodeLoad;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Answers in {@code resource-query}'s words, wherever it has any. */
final class TextReplies implements Replies {
    private static final String RULE = "INFO: =============================\n";

    private final PromptState state;
    private final Scheduler scheduler;
    private final Output output;

    TextReplies(PromptState state, Output output) {
        this.state = state;
        this.output = output;
        scheduler = state.scheduler();
    }

    static String refusal(long jobId) {
        return refused(jobId, "") + RULE;
    }

    private static String refused(long jobId, String qualifier) {
        return RULE + "INFO: No matching resources found\n" + qualifier + "INFO: JOBID=" + jobId + "\n";
    }

    @Override
    public void failed(String place, InputException fault) {
        output.error((place.isEmpty() ? "" : place + ": ") + fault.getMessage());
        if (fault instanceof SyntaxException syntax
                && (place.isEmpty() || syntax.notation().equals("query"))) {
            for (String caretLine : syntax.caretLines()) {
                output.error("  " + caretLine);
            }
        }
    }

    @Override
    public void faultAsFluxion(String text) {
        if (state.style().fluxion()) {
            output.answer(text);
        }
    }

    @Override
    public void walkedNothing(String what) {
        output.answer(
                RULE + "INFO: " + what + " PREORDER COUNT=\"0\"\nINFO: " + what + " POSTORDER COUNT=\"0\"\n" + RULE);
    }

    @Override
    public void ruled(Ruling ruling) {
        Outcome outcome = ruling.outcome();
        if (ruling.mode() == MatchMode.SATISFIABILITY) {
            output.answer(RULE
                    + (outcome instanceof Outcome.Granted ? "INFO: Satisfiable request\n" : qualifier(outcome))
                    + RULE);
            remarkCost(ruling);
        } else {
            output.answer(
                    outcome instanceof Outcome.Granted granted
                            ? grant(ruling, granted.allocation())
                            : refused(ruling.jobId(), qualifier(outcome)));
            remarkCost(ruling);
            output.answer(RULE);
        }
        if (ruling.reason() != null) {
            output.error(
                    WhyText.headline(ruling.mode().books() ? "job " + ruling.jobId() : "the request", ruling.reason()));
        }
    }

    private String grant(Ruling ruling, Allocation allocation) {
        long now = scheduler.now();
        return ruling.resources() + RULE + "INFO: JOBID=" + ruling.jobId() + "\nINFO: RESOURCES="
                + ruling.state(allocation, now) + "\nINFO: SCHEDULED AT="
                + (allocation.start() <= now ? "Now" : Long.toString(allocation.start())) + "\n";
    }

    private static String qualifier(Outcome refusal) {
        return refusal instanceof Outcome.Unsatisfiable
                ? "INFO: Unsatisfiable request\n"
                : refusal instanceof Outcome.GaveUp ? "INFO: Search budget exhausted\n" : "";
    }

    private void remarkCost(Ruling ruling) {
        if (state.style().timed() && ruling.visits() != Ruling.NO_SEARCH) {
            output.remark("INFO: ELAPSE=" + JobLog.seconds(ruling.nanos()) + "\nINFO: PREORDER VISIT COUNT="
                    + ruling.visits());
        }
    }

    @Override
    public void explained(Explanation explanation) {
        output.answer(WhyText.inFull("the request", explanation, scheduler.now()));
    }

    @Override
    public void explained(JobReport job) {
        output.answer(WhyText.ofJob(job, scheduler));
    }

    @Override
    public void described(JobReport job) {
        output.remark("INFO: " + job.id() + ", " + job.state() + ", "
                + (job.job() == null ? "-" : job.job().start()) + ", " + job.request() + ", "
                + JobLog.seconds(job.nanos()));
        if (job.held() != null) {
            output.remark("  " + WhyText.holding(job.held(), scheduler));
            output.remark("  " + job.held().print(Format.RLITE).strip());
        }
        if (job.reason() != null) {
            output.remark("  " + WhyText.headline("its request", job.reason()));
        }
    }

    @Override
    public void listed(Stream<JobReport> jobs) {
        jobs.forEach(this::described);
    }

    @Override
    public void totalled(JobLog.Totals totals) {
        output.remark("INFO: Num. of Jobs Matched: " + totals.matched());
        output.remark("INFO: Min. Match Time: " + JobLog.seconds(totals.fastest()));
        output.remark("INFO: Max. Match Time: " + JobLog.seconds(totals.slowest()));
        output.remark("INFO: Avg. Match Time: " + JobLog.seconds(totals.mean()));
    }

    @Override
    public void advanced(List<Job> events) {
        StringBuilder text = new StringBuilder();
        for (Job job : events) {
            boolean started = job.state() == Job.State.ALLOCATED;
            if (started && scheduler.isImpaired(job.id())) {
                output.error("job " + job.id() + " starts without all that it reserved: some is down or was removed");
            }
            text.append("INFO: JOBID=").append(job.id());
            text.append(started ? " STARTED AT=" + job.start() : " ENDED AT=" + job.end())
                    .append('\n');
        }
        output.answer(text + "INFO: NOW=" + scheduler.now() + "\n");
    }

    @Override
    public void found(String expression, String resources) {
        output.answer(resources + RULE + "INFO: EXPRESSION=\"" + expression + "\"\n" + RULE);
    }

    @Override
    public void showed(List<NodeLoad> nodes) {
        output.answer(OccupancyPicture.of(nodes, scheduler.now(), output.answersInColour()));
    }

    @Override
    public void status(String target, int[] vertices) {
        for (int vertex : vertices) {
            output.answer(label(target, vertex) + (scheduler.graph().isUp(vertex) ? " is up\n" : " is down\n"));
        }
    }

    @Override
    public void properties(String target, int[] vertices) {
        ResourceGraph graph = scheduler.graph();
        for (int vertex : vertices) {
            String label = label(target, vertex);
            if (graph.properties(vertex).isEmpty()) {
                output.answer(
                        "No properties were found for " + label + " (vtx's uniq_id=" + graph.uniqId(vertex) + ").\n");
            }
            for (Map.Entry<String, String> property : graph.properties(vertex).entrySet()) {
                output.answer((label.equals(target) ? "" : label + ": ") + property.getKey() + "=" + property.getValue()
                        + "\n");
            }
        }
    }

    /** A vertex goes by the path that was typed, or else by its name. */
    private String label(String target, int vertex) {
        ResourceGraph graph = scheduler.graph();
        if (!target.contains("/")) {
            return graph.name(vertex);
        }
        return graph.find(target).length > 0
                ? target
                : Objects.requireNonNullElse(graph.path(vertex, ResourceGraph.CONTAINMENT), graph.name(vertex));
    }

    @Override
    public void file(String name, String text) {
        text.lines().forEach(output::remark);
        output.remark("INFO: Jobspec in " + name);
    }

    @Override
    public void help(List<Verb> verbs) {
        for (Verb verb : verbs) {
            output.remark(verb.usage() + (verb.abbreviation.isEmpty() ? "" : "   (" + verb.abbreviation + ")"));
            output.remark("    " + verb.summary);
        }
    }

    @Override
    public void setting(String name, String value) {
        output.answer("INFO: " + name.toUpperCase(Locale.ROOT) + "=" + value + "\n");
    }

    @Override
    public void undid(String command) {
        output.answer("INFO: UNDONE=\"" + command + "\"\n");
    }
}
