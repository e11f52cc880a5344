package dev.allot.cli.repl;

import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import java.nio.file.Files;
import java.util.List;

/** The commands that ask about jobs and requests, and the one that lets time pass. */
final class JobCommands {
    static final String NEXT = "next";

    private final PromptState state;
    private final Scheduler scheduler;
    private final Console console;
    private final Replies replies;
    private final Requests requests;

    JobCommands(PromptState state, Console console, Replies replies, Requests requests) {
        this.state = state;
        this.console = console;
        this.replies = replies;
        this.requests = requests;
        scheduler = state.scheduler();
    }

    void why(List<String> arguments) {
        String first = arguments.get(0);
        if (arguments.size() == 1 && first.matches("[0-9]+") && !Files.isRegularFile(console.resolve(first))) {
            replies.explained(inFull(Words.jobId(first)));
            return;
        }
        List<Requests.Request> all = requests.read(arguments);
        if (all.size() != 1) {
            throw Verb.WHY.misuse();
        }
        replies.explained(scheduler.explainInFull(all.get(0).jobspec()));
    }

    void info(String word) {
        long id = Words.jobId(word);
        boolean isBrief = state.style().fluxion() && !state.style().json();
        replies.described(isBrief ? briefly(scheduler.job(id).orElseThrow(() -> unknown(id))) : inFull(id));
    }

    void list() {
        replies.listed(scheduler.jobs().stream().map(this::briefly));
    }

    private JobReport briefly(Job job) {
        JobLog.Line line = state.log().line(job.id());
        return new JobReport(job.id(), job, state.log().textOf(line).name(), line.nanos(), null, null);
    }

    private JobReport inFull(long id) {
        JobLog.Line line = state.log().line(id);
        if (line.request() == 0) {
            throw unknown(id);
        }
        RequestText text = state.log().textOf(line);
        Job job = scheduler.job(id).orElse(null);
        Explanation reason = job != null && job.state() != Job.State.RESERVED
                ? null
                : text.read(line.duration())
                        .map(jobspec -> scheduler.explainWithout(jobspec, job == null ? List.of() : List.of(id)))
                        .orElse(null);
        return new JobReport(
                id, job, text.name(), line.nanos(), scheduler.allocation(id).orElse(null), reason);
    }

    private static InputException unknown(long id) {
        return new InputException("there is no job " + id);
    }

    void advance(String how) {
        long time = how.equals(NEXT)
                ? scheduler.nextChange().orElseThrow(() -> new InputException("no job is due to start or end"))
                : scheduler.now() + Durations.parse(how);
        replies.advanced(scheduler.advanceTo(time));
    }
}
