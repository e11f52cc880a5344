package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.Outcome;
import dev.allot.ResourceSet;
import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.emit.Format;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The commands that make, end and list jobs. Their answers are in {@code resource-query}'s words. */
final class JobCommands {
    private static final String REFUSED = "INFO: No matching resources found\n";
    private static final String UNSATISFIABLE = "INFO: Unsatisfiable request\n";
    private static final String GAVE_UP = "INFO: Search budget exhausted\n";

    private final Scheduler scheduler;
    private final Console console;
    private final Output output;
    private final Interpreter.Options options;
    private final Requests requests;
    private final JobLog log = new JobLog();

    JobCommands(Scheduler scheduler, Console console, Output output, Interpreter.Options options) {
        this.scheduler = scheduler;
        this.console = console;
        this.output = output;
        this.options = options;
        requests = new Requests(console, scheduler);
    }

    Requests requests() {
        return requests;
    }

    void match(Verb verb, List<String> arguments) {
        MatchMode mode = MatchMode.named(arguments.get(0));
        List<Requests.Request> all = requests.read(arguments.subList(1, arguments.size()));
        if (verb == Verb.MATCH && all.size() != 1) {
            throw verb.misuse();
        }
        // A request can also fail in being compiled, and a command that fails must change nothing.
        for (int i = 1; i < all.size(); i++) {
            scheduler.satisfiable(all.get(i).jobspec());
        }
        for (Requests.Request request : all) {
            if (!match(mode, request)) {
                return;
            }
        }
    }

    private boolean match(MatchMode mode, Requests.Request request) {
        long jobId = scheduler.nextJobId();
        long visits = scheduler.visits();
        long began = System.nanoTime();
        Outcome outcome = ask(mode, request);
        long nanos = System.nanoTime() - began;
        String cost = options.timed()
                ? "INFO: ELAPSE=" + JobLog.seconds(nanos) + "\nINFO: PREORDER VISIT COUNT="
                        + (scheduler.visits() - visits)
                : "";
        if (mode == MatchMode.SATISFIABILITY) {
            String verdict = outcome instanceof Outcome.Granted ? "INFO: Satisfiable request\n" : qualifier(outcome);
            output.answer(Output.RULE + verdict + Output.RULE);
            remarkCost(cost);
        } else if (outcome instanceof Outcome.Granted granted) {
            answerGrant(jobId, granted.allocation(), cost);
            if (mode.books()) {
                log.add(jobId, request.name(), nanos);
            }
        } else {
            answerRefusal(jobId, qualifier(outcome), cost);
        }
        if (!(outcome instanceof Outcome.Granted) && !options.fluxion()) {
            output.error(reason(mode.books() ? "job " + jobId : "the request", request.jobspec(), outcome));
        }
        return outcome instanceof Outcome.Granted;
    }

    private Outcome ask(MatchMode mode, Requests.Request request) {
        Jobspec jobspec = request.jobspec();
        try {
            return switch (mode) {
                case ALLOCATE -> scheduler.allocate(jobspec);
                case ALLOCATE_ORELSE_RESERVE -> scheduler.allocateOrReserve(jobspec);
                case ALLOCATE_WITH_SATISFIABILITY -> withSatisfiability(scheduler.allocate(jobspec), jobspec);
                case SATISFIABILITY -> scheduler.satisfiable(jobspec);
                case WITHOUT_ALLOCATING -> scheduler.match(jobspec);
                case WITHOUT_ALLOCATING_FUTURE -> scheduler.matchEarliest(jobspec);
            };
        } catch (InputException fault) {
            throw fault.at(Location.of(request.name()));
        }
    }

    private Outcome withSatisfiability(Outcome now, Jobspec jobspec) {
        return now instanceof Outcome.Granted
                        || !(scheduler.satisfiable(jobspec) instanceof Outcome.Unsatisfiable never)
                ? now
                : never;
    }

    private static String qualifier(Outcome refusal) {
        return refusal instanceof Outcome.Unsatisfiable
                ? UNSATISFIABLE
                : refusal instanceof Outcome.GaveUp ? GAVE_UP : "";
    }

    private String reason(String subject, Jobspec jobspec, Outcome outcome) {
        if (outcome instanceof Outcome.GaveUp) {
            return subject + " is undecided: the search used up its budget; --budget raises it";
        }
        return WhyText.headline(subject, scheduler.explain(jobspec));
    }

    private void answerGrant(long jobId, Allocation allocation, String cost) {
        boolean now = allocation.start() <= scheduler.now();
        String state = allocation.jobId() == Allocation.NOT_BOOKED ? "MATCHED" : now ? "ALLOCATED" : "RESERVED";
        output.answer(output.marked(allocation.print(options.format())) + Output.RULE + "INFO: JOBID=" + jobId
                + "\nINFO: RESOURCES=" + state + "\nINFO: SCHEDULED AT="
                + (now ? "Now" : Long.toString(allocation.start())) + "\n");
        endAnswer(cost);
    }

    private void answerRefusal(long jobId, String qualifier, String cost) {
        output.answer(Output.RULE + REFUSED + qualifier + "INFO: JOBID=" + jobId + "\n");
        endAnswer(cost);
    }

    private void endAnswer(String cost) {
        remarkCost(cost);
        output.answer(Output.RULE);
    }

    private void remarkCost(String cost) {
        if (!cost.isEmpty()) {
            output.remark(cost);
        }
    }

    void why(List<String> arguments) {
        List<Requests.Request> all = requests.read(arguments);
        if (all.size() != 1) {
            throw Verb.WHY.misuse();
        }
        Explanation explanation = scheduler.explainInFull(all.get(0).jobspec());
        output.answer(WhyText.inFull(explanation, scheduler.now()));
    }

    void update(List<String> arguments) {
        if (!List.of("allocate", "reserve").contains(arguments.get(0))) {
            throw Verb.UPDATE.misuse();
        }
        if (options.format() == Format.CANONICAL) {
            throw new InputException("update has no jobspec to print as canonical R; choose another -F");
        }
        Path file = console.resolve(arguments.get(2));
        ResourceSet resources = resourceSet(arguments.get(1), file);
        long jobId = jobId(arguments.get(3));
        long start = Words.number(arguments.get(4), "a start time in seconds");
        long duration = Durations.parse(arguments.get(5));
        long began = System.nanoTime();
        Outcome outcome;
        try {
            outcome = scheduler.adopt(jobId, resources, start, duration);
        } catch (InputException fault) {
            boolean isLive =
                    scheduler.job(jobId).filter(JobCommands::holdsResources).isPresent();
            if (options.fluxion() && Files.exists(file) && !isLive && start >= 0 && duration > 0) {
                answerRefusal(jobId, "", "");
            }
            throw fault;
        }
        if (outcome instanceof Outcome.Granted granted) {
            log.add(jobId, arguments.get(2), System.nanoTime() - began);
            answerGrant(jobId, granted.allocation(), "");
            return;
        }
        answerRefusal(jobId, "", "");
        if (!options.fluxion()) {
            output.error("job " + jobId + " waits: other jobs hold some of " + arguments.get(2) + " in that time");
        }
    }

    private static boolean holdsResources(Job job) {
        return job.state() == Job.State.ALLOCATED || job.state() == Job.State.RESERVED;
    }

    private static ResourceSet resourceSet(String format, Path file) {
        return switch (format) {
            case "jgf" -> ResourceSet.jgf(file);
            case "jgf_shorthand" -> ResourceSet.jgfShorthand(file);
            case "rv1exec" -> ResourceSet.rv1(file);
            default ->
                throw new InputException(
                        Suggestions.unknown("format", format, List.of("jgf", "jgf_shorthand", "rv1exec")));
        };
    }

    void cancel(List<String> arguments) {
        boolean stats = wantsStats(Verb.CANCEL, arguments, 1);
        scheduler.cancel(jobId(arguments.get(0)));
        if (stats) {
            answerStats("CANCEL");
        }
    }

    void partialCancel(List<String> arguments) {
        boolean stats = wantsStats(Verb.PARTIAL_CANCEL, arguments, 3);
        scheduler.release(jobId(arguments.get(0)), resourceSet(arguments.get(1), console.resolve(arguments.get(2))));
        if (stats) {
            answerStats("PARTIAL CANCEL");
        }
    }

    private static boolean wantsStats(Verb verb, List<String> arguments, int index) {
        if (arguments.size() > index && !arguments.get(index).equals("stats")) {
            throw verb.misuse();
        }
        return arguments.size() > index;
    }

    /** Freeing goes straight to the job's own bookings, so it walks no vertices. */
    private void answerStats(String what) {
        output.answer(Output.RULE + "INFO: " + what + " PREORDER COUNT=\"0\"\nINFO: " + what
                + " POSTORDER COUNT=\"0\"\n" + Output.RULE);
    }

    void advance(String duration) {
        StringBuilder text = new StringBuilder();
        for (Job job : scheduler.advanceTo(scheduler.now() + Durations.parse(duration))) {
            boolean started = job.state() == Job.State.ALLOCATED;
            text.append("INFO: JOBID=").append(job.id());
            if (started && scheduler.isImpaired(job.id())) {
                output.error("job " + job.id() + " starts without all that it reserved: some is down or was removed");
            }
            text.append(started ? " STARTED AT=" : " ENDED AT=")
                    .append(started ? job.start() : job.end())
                    .append('\n');
        }
        output.answer(text + "INFO: NOW=" + scheduler.now() + "\n");
    }

    void info(String word) {
        long jobId = jobId(word);
        output.remark(
                log.describe(scheduler.job(jobId).orElseThrow(() -> new InputException("there is no job " + jobId))));
    }

    void list() {
        for (Job job : scheduler.jobs()) {
            output.remark(log.describe(job));
        }
    }

    void stat() {
        log.statistics().forEach(output::remark);
    }

    private static long jobId(String word) {
        return Words.number(word, "a job id");
    }
}
