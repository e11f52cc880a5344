package dev.allot.sim.forecast;

import dev.allot.notation.Hostlist;
import dev.allot.sim.JobRecord;
import dev.allot.sim.Simulation;
import dev.allot.sim.TakeOver;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Priorities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers questions about a snapshot of a queue, each by a replay that takes it over. */
public final class Forecaster {
    /** A scheduler that has left a job waiting this long beside idle nodes had a reason. */
    private static final long LONG_WAIT = 600;

    /** The seconds within which Slurm usually looks at the queue again. */
    private static final long A_PASS = 60;

    private static final int SETTINGS_SHOWN = 5;

    private final Runner runner;
    private final Trace undrained;
    private final Trace snapshot;
    private final List<TraceJob> added;
    private final long present;
    private final @Nullable Draining draining;
    private final @Nullable Chances chances;
    private final int samples;

    /**
     * The log of what the site has run.
     *
     * @param asItWas replays it without the changes that are being asked about
     * @param samples how many futures to draw from it
     */
    public record History(Trace trace, Runner asItWas, int samples) {}

    /**
     * Takes a trace whose jobs all stand at the present. Those without a past are asked about, each alone.
     *
     * @param drained the nodes on which no job is to start, if any
     */
    public Forecaster(Runner runner, Trace trace, @Nullable Hostlist drained, @Nullable History history) {
        this.runner = runner;
        present = trace.jobs().isEmpty() ? 0 : trace.jobs().get(0).submit();
        added = trace.jobs().stream().filter(job -> job.course().past() == null).toList();
        Trace queued = trace.withJobs(
                trace.jobs().stream().filter(job -> job.course().past() != null).toList(), trace.requests());
        draining =
                drained == null ? null : new Draining(drained, runner.machine().inventory(), present);
        undrained = draining == null ? queued : Draining.withHosts(queued, runner);
        snapshot = draining == null ? undrained : draining.applyTo(undrained);
        chances = history == null ? null : new Chances(runner, snapshot, present, history);
        samples = history == null ? 0 : history.samples();
    }

    public Forecast forecast() {
        List<JobRecord> records = runner.untilSettled(snapshot, place -> true, true);
        List<Forecast.Start> jobs =
                starts(List.of(), records, place -> !snapshot.jobs().get(place).wasRunning());
        int last = snapshot.jobs().size();
        List<Forecast.Start> submissions = new ArrayList<>();
        for (TraceJob job : added) {
            IntPredicate itself = place -> place == last;
            submissions.addAll(
                    starts(List.of(job), runner.untilSettled(with(snapshot, List.of(job)), itself, true), itself));
        }
        Forecast.Drain drain = draining == null
                ? null
                : draining.cost(snapshot, jobs, chances == null ? null : chances.of(snapshot, draining::empty));
        return new Forecast(
                snapshot.name(),
                snapshot.site().name(),
                snapshot.dateAt(present).toString(),
                snapshot.zone().getId().replaceFirst("^Z$", "UTC"),
                last - jobs.size(),
                samples,
                jobs,
                submissions,
                drain,
                snapshot.withNotes(notes(records)).remarks());
    }

    /** Returns where and when the jobs run if each does so to its limit: in the queue as it is, then with each job that is asked about. */
    public List<List<JobRecord>> plans() {
        return Stream.concat(Stream.of(snapshot), added.stream().map(job -> with(snapshot, List.of(job))))
                .map(trace -> runner.untilSettled(trace, place -> true, true))
                .toList();
    }

    private static Trace with(Trace trace, List<TraceJob> more) {
        return trace.withJobs(
                Stream.concat(trace.jobs().stream(), more.stream()).toList(), trace.requests());
    }

    private List<Forecast.Start> starts(List<TraceJob> more, List<JobRecord> records, IntPredicate matters) {
        List<JobRecord> without =
                draining == null ? records : runner.untilSettled(with(undrained, more), matters, false);
        Map<Integer, Forecast.Likely> likely =
                chances == null ? Map.of() : chances.starts(with(snapshot, more), records, matters);
        return IntStream.range(0, records.size())
                .filter(matters)
                .mapToObj(place -> start(records.get(place), likely.get(place), without.get(place)))
                .toList();
    }

    private Forecast.Start start(JobRecord record, Forecast.@Nullable Likely likely, JobRecord undrainedRecord) {
        TraceJob job = record.job();
        return new Forecast.Start(
                job.id(),
                job.name(),
                job.user(),
                record.labels().queue(),
                job.request().label(),
                job.estimate(),
                present - job.submitted(),
                record.ran() ? record.start() - present : null,
                waitsFor(record),
                record.placement().hosts().toString(),
                likely,
                undrainedRecord.ran() ? undrainedRecord.start() - present : null);
    }

    /** What stands in a job's way now is not all, if it starts only when a reservation of its nodes ends. */
    private String waitsFor(JobRecord record) {
        String reason = record.reason().replace(Simulation.STRANDED, "");
        return snapshot.reservations().stream()
                .filter(each ->
                        record.start() > present && record.start() >= each.to() && record.start() <= each.to() + A_PASS)
                .filter(each ->
                        !record.placement().hosts().indexesOf(each.hosts()).isEmpty())
                .map(each -> ("reservation " + each.name()).strip())
                .filter(reservation -> !reason.contains(reservation))
                .findFirst()
                .map(reservation -> reason + "; then " + reservation)
                .orElse(reason);
    }

    /** Says what suggests that the snapshot or the site is not whole. */
    private List<String> notes(List<JobRecord> records) {
        List<String> notes = new ArrayList<>();
        List<String> unmodelled = snapshot.site().unmodelled();
        if (!unmodelled.isEmpty()) {
            notes.add("not modelled: "
                    + String.join("; ", unmodelled.subList(0, Math.min(unmodelled.size(), SETTINGS_SHOWN)))
                    + (unmodelled.size() > SETTINGS_SHOWN ? "; and more, which 'allot site' lists" : ""));
        }
        for (String fault : List.of(TakeOver.MOVED, TakeOver.NO_ROOM)) {
            note(
                    records,
                    job -> job.reason().equals(fault),
                    fault
                            + (fault.equals(TakeOver.MOVED)
                                    ? "; placed on others"
                                    : "; it waits for the rest of its time"),
                    notes);
        }
        note(
                records,
                job -> job.job().wasRunning() && !job.ran(),
                "was running, but the site's files have no place for it; left out",
                notes);
        note(
                records,
                job -> job.ran() && job.job().ranBefore() > job.job().estimate() + LONG_WAIT,
                "is past its limit, and taken to end now; is the snapshot older than the present?",
                notes);
        note(
                records,
                job -> !job.job().wasRunning()
                        && job.ran()
                        && job.start() == present
                        && present - job.job().terms().begin() > LONG_WAIT,
                "has long been waiting, yet could start at once; the snapshot may lack running jobs (other users' too), or the site's files a limit, a reservation or a node that is down",
                notes);
        if (chances != null && !chances.knowsMisses()) {
            notes.add(
                    "the history records too few waits to tell how far a replay misses them, so the ranges are too narrow");
        }
        if (added.stream().anyMatch(job -> job.user().isEmpty())
                && (snapshot.site().enforcesLimits()
                        || snapshot.site().priorities().weight(Priorities.Factor.FAIR_SHARE) > 0)) {
            notes.add("a job submitted without --uid=USER is that of a new user, with no usage and no other jobs");
        }
        return notes;
    }

    private static void note(List<JobRecord> records, Predicate<JobRecord> which, String what, List<String> notes) {
        List<String> ids =
                records.stream().filter(which).map(record -> record.job().id()).toList();
        if (!ids.isEmpty()) {
            notes.add("job " + ids.get(0) + (ids.size() > 1 ? " (and " + (ids.size() - 1) + " more) " : " ") + what);
        }
    }
}
