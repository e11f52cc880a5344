package dev.allot.sim.queue;

/**
 * Reservations of whole nodes, occupied ones too, that bind only the jobs which are started through this plan. Running jobs
 * are taken to end at their estimates. The jobs of an advance reservation compete only with one another. Licences are reserved
 * with the nodes if the site's {@link BackfillSettings} say so.
 */
public interface NodePlan {
    /** Returns false only if a waiting job can neither start now nor preempt. It costs little. */
    boolean mayStartNow(QueuedJob job);

    /** Starts a waiting job on nodes that are not reserved within its estimate. */
    StartResult start(QueuedJob job);

    /** Preempts for a waiting job on such nodes, and returns whether it will fit once the victims have left. */
    boolean preemptFor(QueuedJob job);

    /** Reserves the nodes on which a job could first start, and returns whether there are any within the window. */
    boolean reserve(QueuedJob job);

    /** Has the same effect on later calls as {@link #reserve}, but is worked out only if it could be in a start's way. */
    void reserveLazily(QueuedJob job);
}
