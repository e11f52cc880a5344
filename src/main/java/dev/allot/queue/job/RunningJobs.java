package dev.allot.queue.job;

import java.util.Collection;
import java.util.Collections;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The jobs that hold resources, by when the calendar takes them to end. */
public final class RunningJobs {
    private final NavigableSet<Ticket> byEnd = new TreeSet<>((a, b) -> a.heldUntil != b.heldUntil
            ? Long.compare(a.heldUntil, b.heldUntil)
            : Long.compare(a.arrival(), b.arrival()));

    /** Enters a job, or moves its end. */
    public void hold(Ticket job, long until) {
        if (job.hasStarted()) {
            byEnd.remove(job);
        }
        job.heldUntil = until;
        byEnd.add(job);
    }

    /** Returns whether the job was running. */
    public boolean remove(Ticket job) {
        return byEnd.remove(job);
    }

    /** Returns a job that the calendar would let go by this time, or null. */
    public @Nullable Ticket dueBy(long time) {
        return byEnd.isEmpty() || byEnd.first().heldUntil > time ? null : byEnd.first();
    }

    public Collection<Ticket> all() {
        return Collections.unmodifiableSet(byEnd);
    }
}
