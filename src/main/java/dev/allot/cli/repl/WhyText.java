package dev.allot.cli.repl;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.notation.Durations;
import dev.allot.notation.IdSet;
import java.util.Locale;
import java.util.StringJoiner;

/** An explanation as the prompt prints it. */
final class WhyText {
    private static final int MAX_NAMES_LENGTH = 400;

    private WhyText() {}

    static String headline(String subject, Explanation explanation) {
        Outcome outcome = explanation.outcome();
        if (outcome instanceof Outcome.Granted) {
            return subject + " fits now";
        }
        String verdict = outcome instanceof Outcome.Busy
                ? " waits: "
                : outcome instanceof Outcome.Unsatisfiable ? " can never run: " : " is undecided: ";
        return subject + verdict + explanation.summary();
    }

    static String ofJob(JobReport job, Scheduler scheduler) {
        String subject = "job " + job.id();
        Explanation reason = job.reason();
        String stands = job.held() == null ? "" : subject + " " + holding(job.held(), scheduler) + "\n";
        if (reason == null) {
            return stands.isEmpty() ? subject + " " + fate(job) + "\n" : stands;
        }
        if (!(reason.outcome() instanceof Outcome.Granted)) {
            return inFull(subject, reason, scheduler.now()) + stands;
        }
        String fits = inFull("its request", reason, scheduler.now());
        return stands.isEmpty()
                ? subject + " was refused; " + fits
                : stands + "  a reservation is never moved, but " + fits;
    }

    private static String fate(JobReport report) {
        Job job = report.job();
        if (job == null) {
            return "was refused: other jobs held some of " + report.request() + " in that time";
        }
        return job.state() == Job.State.CANCELED ? "was cancelled" : "ended at " + job.end();
    }

    static String holding(Allocation held, Scheduler scheduler) {
        StringJoiner amounts = new StringJoiner(", ").setEmptyValue("nothing of its own");
        JobReport.amounts(held, scheduler.graph()).forEach((type, amount) -> amounts.add(type + "=" + amount));
        return (held.start() <= scheduler.now() ? "holds " : "has reserved ") + amounts
                + (held.hosts().size() == 0
                        ? ""
                        : " on " + shortened(held.hosts().toString()))
                + " from " + held.start()
                + (held.end() < Durations.END_OF_TIME ? " until " + held.end() : ", with no end");
    }

    static String inFull(String subject, Explanation explanation, long now) {
        StringBuilder text = new StringBuilder(headline(subject, explanation));
        if (explanation.outcome() instanceof Outcome.Granted granted
                && granted.allocation().hosts().size() > 0) {
            text.append(", on ").append(shortened(granted.allocation().hosts().toString()));
        }
        text.append('\n');
        for (Explanation.Tally tally : explanation.tallies()) {
            text.append(String.format(Locale.ROOT, "  by %s:\n  %8d usable\n", tally.type(), tally.serving()));
            for (Explanation.Cause cause : tally.causes()) {
                String most =
                        cause.most().isPresent() ? " (at most " + cause.most().getAsLong() + ")" : "";
                String names = shortened(cause.names().toString());
                text.append(String.format(
                        Locale.ROOT, "  %8d %s%s: %s\n", cause.names().size(), cause.reason(), most, names));
            }
        }
        if (explanation.outcome() instanceof Outcome.Unsatisfiable) {
            text.append("  these figures are for a machine with every vertex up and idle\n");
        } else if (explanation.outcome() instanceof Outcome.Busy) {
            appendStart(text, explanation, now);
        }
        return text.toString();
    }

    private static void appendStart(StringBuilder text, Explanation explanation, long now) {
        if (explanation.earliestStart().isEmpty()) {
            text.append("  earliest start: none in sight, until a vertex comes up or a job with no end is cancelled\n");
            return;
        }
        long start = explanation.earliestStart().getAsLong();
        text.append("  earliest start: ")
                .append(start)
                .append(", in ")
                .append(Durations.format(start - now))
                .append('\n');
        IdSet jobs = IdSet.of(
                explanation.jobsInTheWay().stream().mapToLong(Long::longValue).toArray());
        if (!jobs.isEmpty()) {
            text.append("  jobs in its way: ")
                    .append(shortened(jobs.toString()))
                    .append('\n');
        }
    }

    private static String shortened(String list) {
        return list.length() <= MAX_NAMES_LENGTH ? list : list.substring(0, MAX_NAMES_LENGTH) + "...";
    }
}
