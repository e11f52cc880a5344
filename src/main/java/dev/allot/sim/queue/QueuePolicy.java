package dev.allot.sim.queue;

import java.util.List;

/**
 * Decides which waiting jobs start and which get a reservation.
 *
 * <p>To add a policy, write a public class with a public no-argument constructor and list it in
 * {@code META-INF/services/dev.allot.sim.queue.QueuePolicy}. Each simulation gets an instance of its own and calls it
 * from one thread, so a policy may keep state between passes.
 */
public interface QueuePolicy {
    /** Returns the name that selects this policy on the command line. */
    String name();

    /** Starts and reserves jobs. Called after a job is submitted or finishes, or a vertex goes down or up. */
    void pass(JobQueue queue);

    /** Returns when passes run unless the user says otherwise. */
    default PassTiming timing() {
        return PassTiming.EVENT;
    }

    /** Returns whether a job may start before one that is ahead of it. Estimates of waiting jobs' starts go by this. */
    default boolean backfills() {
        return true;
    }

    /** Returns true if it would only pass over the jobs that need something that is down. It is then not shown them. */
    default boolean skipsBlockedJobs() {
        return false;
    }

    /**
     * Returns true if it looks after limits, queues and preemption itself, through {@link JobQueue#site}. It then gets one pass
     * for all queues, is shown the jobs that a limit holds, and has pinned reservations.
     */
    default boolean managesSite() {
        return false;
    }

    /** Returns for how many more seconds a job is taken to run that is so many past its estimate; at least 1. */
    default long expectedOverrun(long overrun) {
        // Growing with the overrun keeps the renewals few.
        return Math.max(60, overrun);
    }

    /** Hears that its queue is done with, however that came about. */
    default void finish() {}

    /**
     * Returns a new instance of the built-in or user's policy with this name.
     *
     * @throws dev.allot.notation.InputException if there is none
     */
    static QueuePolicy named(String name) {
        return QueuePolicies.named(name);
    }

    /** Returns the names of all policies, the built-in ones first. */
    static List<String> names() {
        return QueuePolicies.names();
    }
}
