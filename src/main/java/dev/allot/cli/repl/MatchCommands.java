package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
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
import java.util.OptionalLong;

/** The commands that make and free jobs. */
final class MatchCommands {
    private final PromptState state;
    private final Scheduler scheduler;
    private final Console console;
    private final Replies replies;
    private final Requests requests;

    MatchCommands(PromptState state, Console console, Replies replies, Requests requests) {
        this.state = state;
        this.console = console;
        this.replies = replies;
        this.requests = requests;
        scheduler = state.scheduler();
    }

    void match(Verb verb, List<String> arguments) {
        MatchMode mode = MatchMode.named(arguments.get(0));
        List<Requests.Request> all = requests.read(arguments.subList(1, arguments.size()));
        if (verb == Verb.MATCH && all.size() != 1) {
            throw verb.misuse();
        }
        // A request can also fail in being compiled, which must be known before any is answered.
        for (int i = 1; i < all.size(); i++) {
            ask(MatchMode.SATISFIABILITY, all.get(i));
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
        visits = scheduler.visits() - visits;
        Allocation granted = outcome instanceof Outcome.Granted grant ? grant.allocation() : null;
        if (mode.books()) {
            // Only a job that has yet to start is ever asked why.
            boolean runs = granted != null && granted.start() <= scheduler.now();
            RequestText text = runs ? RequestText.named(request.text().name()) : request.text();
            state.log().add(jobId, text, request.jobspec().duration(), nanos);
            if (granted != null) {
                state.log().countGrant(nanos);
            }
        }
        String resources = granted == null || mode == MatchMode.SATISFIABILITY ? "" : print(granted);
        Explanation reason = granted == null && givesReasons() ? reason(request.jobspec(), outcome) : null;
        replies.ruled(new Ruling(mode, jobId, outcome, resources, reason, nanos, visits));
        return granted != null;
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
            throw fault.at(Location.of(request.text().name()));
        }
    }

    private Outcome withSatisfiability(Outcome now, Jobspec jobspec) {
        return now instanceof Outcome.Granted
                        || !(scheduler.satisfiable(jobspec) instanceof Outcome.Unsatisfiable never)
                ? now
                : never;
    }

    private String print(Allocation granted) {
        return state.marked(granted.print(state.style().printed()));
    }

    private boolean givesReasons() {
        return state.style().json() || !state.style().fluxion();
    }

    private Explanation reason(Jobspec jobspec, Outcome outcome) {
        return outcome instanceof Outcome.GaveUp
                ? plainReason(outcome, "the search used up its budget; --budget raises it")
                : scheduler.explain(jobspec);
    }

    private static Explanation plainReason(Outcome outcome, String summary) {
        return new Explanation(outcome, "", 0, List.of(), summary, OptionalLong.empty(), List.of());
    }

    void update(List<String> arguments) {
        if (!List.of("allocate", "reserve").contains(arguments.get(0))) {
            throw Verb.UPDATE.misuse();
        }
        if (state.style().format() == Format.CANONICAL) {
            throw new InputException("update has no jobspec to print as canonical R; choose another -F");
        }
        String name = arguments.get(2);
        Path file = Words.file(name, console);
        ResourceSet resources = resourceSet(arguments.get(1), file);
        long jobId = Words.jobId(arguments.get(3));
        long start = Words.number(arguments.get(4), "a start time in seconds");
        long duration = Durations.parse(arguments.get(5));
        long began = System.nanoTime();
        Outcome outcome;
        try {
            outcome = scheduler.adopt(jobId, resources, start, duration);
        } catch (InputException fault) {
            if (Files.exists(file) && scheduler.allocation(jobId).isEmpty() && start >= 0 && duration > 0) {
                replies.faultAsFluxion(TextReplies.refusal(jobId));
            }
            throw fault;
        }
        long nanos = System.nanoTime() - began;
        String printed = "";
        Explanation reason = null;
        // A refusal leaves the record of an earlier job of this id alone.
        if (outcome instanceof Outcome.Granted || scheduler.job(jobId).isEmpty()) {
            state.log().add(jobId, RequestText.named(name), 0, nanos);
        }
        if (outcome instanceof Outcome.Granted granted) {
            state.log().countGrant(nanos);
            printed = print(granted.allocation());
        } else if (givesReasons()) {
            reason = plainReason(outcome, "other jobs hold some of " + name + " in that time");
        }
        replies.ruled(new Ruling(MatchMode.ALLOCATE, jobId, outcome, printed, reason, nanos, Ruling.NO_SEARCH));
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
        scheduler.cancel(Words.jobId(arguments.get(0)));
        if (stats) {
            replies.walkedNothing("CANCEL");
        }
    }

    void partialCancel(List<String> arguments) {
        boolean stats = wantsStats(Verb.PARTIAL_CANCEL, arguments, 3);
        scheduler.release(
                Words.jobId(arguments.get(0)), resourceSet(arguments.get(1), Words.file(arguments.get(2), console)));
        if (stats) {
            replies.walkedNothing("PARTIAL CANCEL");
        }
    }

    private static boolean wantsStats(Verb verb, List<String> arguments, int index) {
        if (arguments.size() > index && !arguments.get(index).equals("stats")) {
            throw verb.misuse();
        }
        return arguments.size() > index;
    }
}
