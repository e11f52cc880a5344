package dev.allot.sim.queue;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The waiting jobs in order, and what a policy can do with them. Use it only during a pass.
 *
 * <p>The order is that of submission, unless jobs or a site give priorities. A job that a site's rule holds is not
 * shown. Where a site's queues share no nodes, there is a pass for each.
 *
 * <p>No method lets a job disturb another's reservation. A reservation lasts from pass to pass, and the simulator
 * starts the job when its time comes. All reservations are dropped when a vertex goes down. Under a queue depth, only
 * that many jobs are visible, and the next appears as one leaves.
 */
public interface JobQueue {
    /** Returns the time in seconds. */
    long now();

    /** Returns the first job, or null if none waits. */
    @Nullable
    QueuedJob first();

    /** Returns the waiting job that follows {@code job}, which may itself have started, or null at the end. */
    @Nullable
    QueuedJob next(QueuedJob job);

    /** Returns the first job after {@code job} that has no reservation and could start now, or null. Changes nothing. */
    @Nullable
    QueuedJob nextThatFits(QueuedJob job);

    /** Starts a waiting job if it fits from now until its estimate, and returns whether it did. */
    boolean start(QueuedJob job);

    /**
     * Reserves a waiting job's earliest window. A reservation it already holds moves earlier or stays.
     *
     * @return false if there is no window, because the job needs something that is down
     */
    boolean reserve(QueuedJob job);

    /**
     * Follows {@link #reserve} with the same for some of the jobs right behind, which ask for the same for as long, and returns the
     * last job that has had its turn. That is quicker than one by one.
     */
    default QueuedJob reserveAlike(QueuedJob job) {
        return job;
    }

    /** Returns a job ahead of which all have reservations; null only if all have. */
    default @Nullable QueuedJob firstUnreserved() {
        return first();
    }

    /** Drops every reservation. */
    void dropReservations();

    /**
     * Returns true only if dropping the reservations and making them again, in the same order, would change none, and
     * no job has overtaken another since they were made. A policy that plans from scratch can then keep its plan.
     */
    default boolean reservationsStand() {
        return false;
    }

    /** Asks for a pass at a later time, if no event brings one first. The wish lasts until the next pass. */
    default void wakeAt(long time) {}

    /** Returns whether a job has finished or a vertex has come up since the last pass. */
    boolean resourcesFreed();

    /** Returns how many reservations the user allows a policy that limits them. */
    int reservationDepth();

    /** Returns what has happened since the last pass. */
    Set<QueueEvent> events();

    /** Returns the jobs that have ended or left the queue since the last pass, other than by starting. */
    default List<? extends QueuedJob> endedJobs() {
        return List.of();
    }

    /**
     * Returns the site's nodes and rules.
     *
     * @throws IllegalStateException unless the policy {@linkplain QueuePolicy#managesSite manages the site}
     */
    SiteControl site();
}
