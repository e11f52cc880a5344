package dev.allot.queue.job;

import dev.allot.engine.Engine;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.need.CompiledRequest;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.Grouping;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskRequests;
import dev.allot.queue.terms.Tres;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What jobs ask for, apart from time, in each form that a queue needs: each is worked out once. Jobs that share one also share
 * what the queue learns of it, so it serves one queue.
 */
public final class RequestKind {
    private final Jobspec jobspec;
    private final PlainUnits units;
    private final Map<String, Long> licences;
    private final @Nullable Tres asked;
    private @Nullable TaskRequest tasks;
    private @Nullable Tres least;

    private @Nullable CompiledRequest compiled;
    private @Nullable TaskGauges gauges;

    /** The same request in each of a site's queues, with that queue's nodes and defaults. */
    public final Map<String, RequestKind> inQueues = new HashMap<>(2);

    /** Why it can never run, or the empty string if it can; null until that is known. */
    public @Nullable String rejection;

    /** Whether it needs something that is down, and after how many changes of status that was found. */
    public boolean isBlocked;

    public long blockedAsOf = -1;

    /** The last refusal that no reservation had a part in. */
    public final Refusal outright = new Refusal();

    /** The last refusal beside reservations. */
    public final Refusal besideReservations = new Refusal();

    /** A refusal, which answers the same request for any longer duration as long as its era lasts. */
    public static final class Refusal {
        private long era = -1;
        private long duration;

        /** The one user for whom it holds, if it may be due to who has the nodes. */
        private @Nullable String user;

        public void note(long currentEra, long refusedDuration, @Nullable String onlyFor) {
            user = onlyFor;
            era = currentEra;
            duration = refusedDuration;
        }

        public boolean answers(long currentEra, long askedDuration, Ticket job) {
            return era == currentEra && duration <= askedDuration && (user == null || user.equals(job.user()));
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
        licences = Entries.licencesOf(jobspec);
    }

    public Jobspec lasting(long seconds) {
        return jobspec.withDuration(seconds);
    }

    /** Returns the jobspec, whose duration means nothing. */
    public Jobspec jobspec() {
        return jobspec;
    }

    public CompiledRequest compiled(Engine engine) {
        if (compiled == null) {
            compiled = engine.matcher().compile(jobspec);
        }
        return compiled;
    }

    /** Returns what counts its tasks on the engine's nodes, or null if it is not just tasks. */
    public @Nullable TaskGauges gauges(Engine engine) {
        TaskRequest request = gauges == null ? tasks(engine.inventory()) : null;
        if (request != null) {
            boolean whole =
                    request.exclusive() || engine.options().rules().policy().holdsWholeNodes();
            gauges = new TaskGauges(request.with(request.memory(), whole), engine.inventory());
        }
        return gauges;
    }

    /** Returns the request as tasks, or null if it is too particular for that. */
    public @Nullable TaskRequest tasks(Inventory machine) {
        least(machine);
        return tasks;
    }

    public Tres least(Inventory machine) {
        if (least == null) {
            tasks = tasks == null ? TaskRequests.of(jobspec, machine) : tasks;
            least = (asked != null ? asked : tasks == null ? Tres.leastOf(jobspec, machine) : tasks.least())
                    .withLicences(licences);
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

    /** Returns how many licences it asks for, by type. */
    public Map<String, Long> licences() {
        return licences;
    }

    public Grouping grouping() {
        return tasks == null ? Grouping.NONE : tasks.grouping();
    }
}
