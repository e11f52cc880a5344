package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.io.Timestamp;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.sim.trace.Outset;
import dev.allot.sim.trace.Past;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.slurm.SlurmValues;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The moment at which a replay takes over a log's jobs as they stood, in seconds since 1970. */
final class WarmStart {
    private final TraceBuilder trace;
    private final long moment;
    private final boolean isSnapshot;
    private int running;
    private int waiting;

    private WarmStart(TraceBuilder trace, long moment) {
        this.trace = trace;
        this.moment = moment;
        isSnapshot = trace.context().outset().isSnapshot();
    }

    /** Returns null if the machine starts empty. {@code latest} is the last time at which the log shows anything happen. */
    static @Nullable WarmStart of(TraceBuilder trace, List<LoggedRun> rows, long latest, ZoneId zone) {
        Outset outset = trace.context().outset();
        Timestamp stated = outset.at();
        if (stated != null) {
            long moment = stated.instantIn(zone);
            long first =
                    rows.stream().mapToLong(row -> row.job().submit()).min().orElse(0);
            if (outset.isSnapshot() && moment < first) {
                throw new InputException("--now " + stated + " is before the snapshot's first submission, at "
                        + Timestamp.shownAt(first, zone) + "; if its clock is another, give --timezone");
            }
            return new WarmStart(trace, moment);
        }
        if (outset.isSnapshot() && latest <= 0) {
            throw new InputException("the snapshot has no job, and so no time; give the present with --now");
        }
        OptionalLong found = switch (outset.kind()) {
            case SNAPSHOT -> OptionalLong.of(latest);
            case WARM -> ExportStart.of(rows, latest);
            case COLD -> OptionalLong.empty();
        };
        return found.isEmpty() ? null : new WarmStart(trace, found.getAsLong());
    }

    long moment() {
        return moment;
    }

    /** Returns whether a row has no part in the replay, and counts it if so. */
    boolean leavesOut(LoggedRun row) {
        boolean isOver = !row.isUnfinished() && row.over() <= moment;
        boolean isToCome = isSnapshot && row.job().submit() > moment;
        if (isOver || isToCome) {
            trace.skip(
                    isToCome
                            ? "submitted after the present"
                            : isSnapshot ? "ended already" : "ended before the warm start");
        }
        return isOver || isToCome;
    }

    /** The time for which a job is suspended does not count against its limit, so it is taken to have started later. */
    LoggedRun resumed(LoggedRun row) {
        if (!isSnapshot || !row.isSuspended()) {
            return row;
        }
        trace.adjust("suspended; taken to go on as soon as there is room");
        return row.with(row.job(), Math.max(row.firstStart(), moment - row.job().runTime()));
    }

    TraceJob takeOver(LoggedRun row) {
        TraceJob job = row.job();
        if (job.submit() > moment || job.id().startsWith(Outset.ADDED)) {
            return job;
        }
        if (row.firstStart() == TraceJob.UNRECORDED || row.firstStart() > moment) {
            waiting++;
            return job.takenOverAt(moment, TraceJob.UNRECORDED);
        }
        running++;
        Supplier<SacctRequests.Reading> asPlaced = row.reading().asPlaced();
        // The reading of a job that ran again is that of its last run.
        boolean isThisRun = row.firstStart() >= job.recordedStart();
        TraceJob placed = asPlaced != null && isThisRun
                ? job.asking(requireNonNull(asPlaced.get().request()))
                : job;
        return placed.takenOverAt(moment, row.firstStart())
                .recalling(past ->
                        new Past(past.waited(), past.ran(), hosts(row.hosts()), isSnapshot && row.isSuspended()));
    }

    private @Nullable Hostlist hosts(String text) {
        try {
            if (!text.isEmpty() && !text.endsWith("+")) {
                return SlurmValues.hosts(text);
            }
        } catch (InputException damaged) {
            // As for a list that is cut short.
        }
        trace.adjust("was running on nodes that the log does not name in a whole NodeList; placed anew");
        return null;
    }

    /** Says where the replay begins. */
    void note(ZoneId zone) {
        if (!isSnapshot) {
            trace.note("warm start at " + Timestamp.shownAt(moment, zone) + ", which is time 0, with " + running
                    + " running and " + waiting + " waiting; those that run count only as use of the machine."
                    + " --warm-start off begins with an empty one");
        }
    }
}
