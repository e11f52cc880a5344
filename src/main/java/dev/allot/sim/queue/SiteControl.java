package dev.allot.sim.queue;

import java.util.BitSet;

/**
 * A site's nodes and rules, for a policy that {@linkplain QueuePolicy#managesSite manages it}. Use it only during a pass.
 *
 * <p>Nodes are numbered in graph order. No method lets a job exceed a limit, or take what another holds or has reserved.
 */
public interface SiteControl {
    /** Returns the site's settings for a pass in queue order. */
    PassSettings passSettings();

    /** Returns its settings for backfill. */
    BackfillSettings backfillSettings();

    /** Returns the nodes that are up, as a new set. */
    BitSet nodesUp();

    /** Returns the nodes of a job's queue, in a set that must not be changed. */
    BitSet nodesOfQueue(QueuedJob job);

    /** Returns whether one of these nodes has a core free, or could be freed by preemption. */
    boolean hasRoomOn(BitSet nodes);

    /** Returns the fewest nodes that a job can run on. */
    long leastNodes(QueuedJob job);

    /** Returns whether a limit keeps a job from starting, wherever it were placed. */
    boolean isHeld(QueuedJob job);

    /** Returns whether running jobs hold licences that a job needs. */
    boolean lacksLicences(QueuedJob job);

    /**
     * Returns whether what a job asks for is more than a limit leaves, if each of its nodes counts anew; or whether a limit
     * kept it from preempting in this pass.
     */
    boolean isOverLimit(QueuedJob job);

    /** Returns how many more tasks of the job's array may run. */
    int roomInArray(QueuedJob job);

    /** Returns whether the job's own advance reservation is under way or still to come. */
    boolean isInReservation(QueuedJob job);

    /** Starts a waiting job on some of these nodes, but on none that an advance reservation keeps it off. */
    StartResult start(QueuedJob job, BitSet nodes);

    /** Preempts for a waiting job as the site allows, and returns whether it will fit on these nodes once the victims have left. */
    boolean preemptFor(QueuedJob job, BitSet nodes);

    /** Returns whether a job could run on these nodes once the jobs there have ended. */
    boolean fitsWhenIdle(QueuedJob job, BitSet nodes);

    /**
     * Begins a plan, which may be used until the pass ends or the next is begun. It may overlook what is booked in other ways.
     *
     * @param window how many seconds ahead a reservation may start
     * @param resolution the seconds to which reservations are rounded outward; at least 1
     */
    NodePlan newPlan(long window, long resolution);
}
