package dev.allot.queue.job;

import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskRequests;
import dev.allot.queue.terms.Tres;
import dev.allot.site.machine.Inventory;
import org.jspecify.annotations.Nullable;

/** What jobs ask for, apart from time. Jobs that share one share what a queue learns of it, so it serves one queue. */
public final class RequestKind {
    private final Jobspec jobspec;
    private final PlainUnits units;
    private final @Nullable Tres asked;
    private @Nullable TaskRequest tasks;
    private @Nullable Tres least;

    /** The last refusal that no reservation had a part in. */
    public final Refusal outright = new Refusal();

    /** The last refusal beside reservations. */
    public final Refusal besideReservations = new Refusal();

    /** Whether the matcher has said that its reservations of this kind are steady. */
    public boolean isSteady;

    /** A refusal, which answers the same request for any longer duration as long as its era lasts. */
    public static final class Refusal {
        private long era = -1;
        private long duration;

        public void note(long currentEra, long refusedDuration) {
            era = currentEra;
            duration = refusedDuration;
        }

        public boolean answers(long currentEra, long askedDuration) {
            return era == currentEra && duration <= askedDuration;
        }
    }

    public RequestKind(Jobspec jobspec) {
        this(jobspec, null, null);
    }

    /**
     * Makes a log's kind.
     *
     * @param tasks its form, if that is looser than the jobspec
     * @param asked what priorities and bounds count, if that is not what it is to hold
     */
    public RequestKind(Jobspec jobspec, @Nullable TaskRequest tasks, @Nullable Tres asked) {
        this.asked = asked;
        this.jobspec = jobspec;
        this.tasks = tasks;
        units = PlainUnits.of(jobspec);
    }

    public Jobspec lasting(long seconds) {
        return jobspec.withDuration(seconds);
    }

    /** Returns the request as tasks, or null if it is too particular for that. */
    public @Nullable TaskRequest tasks(Inventory machine) {
        least(machine);
        return tasks;
    }

    public Tres least(Inventory machine) {
        if (least == null) {
            tasks = tasks == null ? TaskRequests.of(jobspec, machine) : tasks;
            least = asked != null ? asked : tasks == null ? Tres.leastOf(jobspec, machine) : tasks.least();
        }
        return least;
    }

    /** Returns what a log says that it asked for; null if it is no log's. */
    public @Nullable Tres asked() {
        return asked;
    }

    public Constraint constraint() {
        return jobspec.constraint();
    }

    public PlainUnits units() {
        return units;
    }
}
