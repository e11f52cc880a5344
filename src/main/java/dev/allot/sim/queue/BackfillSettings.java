package dev.allot.sim.queue;

/**
 * A site's settings for a periodic backfill, as the {@code slurm} queue's. Times are seconds.
 *
 * @param interval between two runs; 0 for none
 * @param window how far ahead a reservation may start
 * @param resolution to which reservations are rounded outward
 * @param depths how many jobs a run looks at
 * @param starts how many jobs a run may start
 * @param reservationsPerQueue how many jobs of one queue get a reservation
 * @param minAge how long a job must have been eligible to be protected
 * @param minPriority the priority that it must have
 * @param reservesLicences whether a job that lacks licences is protected too, and not passed over
 */
public record BackfillSettings(
        long interval,
        long window,
        long resolution,
        Depths depths,
        int starts,
        int reservationsPerQueue,
        long minAge,
        long minPriority,
        boolean reservesLicences) {
    private static final int ALL = PassSettings.ALL;

    /** Slurm's defaults. */
    public static final BackfillSettings DEFAULT =
            new BackfillSettings(30, 86_400, 60, new Depths(500, ALL, ALL, ALL, ALL, 20), ALL, ALL, 0, 0, false);

    /** How many jobs in all, and for each user, queue, user in a queue, user in an account, and array. */
    public record Depths(int all, int user, int queue, int userInQueue, int association, int array) {}

    /** Returns whether a job that cannot start is old and important enough to keep others from starting. */
    public boolean protects(QueuedJob job, long now) {
        return now - job.eligibleSince() >= minAge && (minPriority == 0 || job.priority() >= minPriority);
    }
}
