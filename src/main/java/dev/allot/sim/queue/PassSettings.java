package dev.allot.sim.queue;

/**
 * A site's settings for a pass in queue order, as the {@code slurm} queue's main pass. Times are seconds.
 *
 * @param enabled whether there is one; if not, only backfill starts jobs
 * @param delay the least time between two passes that submissions bring on
 * @param depth how many jobs those passes look at
 * @param queueDepth how many jobs of one queue any pass looks at
 * @param interval between the passes that look at every job; 0 for none
 * @param starts how many jobs a pass may start
 * @param defer whether ends and interactive jobs also wait for the delay
 * @param limitsBlock whether a job that a limit holds keeps those behind it waiting
 */
public record PassSettings(
        boolean enabled,
        long delay,
        int depth,
        int queueDepth,
        long interval,
        int starts,
        boolean defer,
        boolean limitsBlock) {
    /** Stands for no limit. */
    public static final int ALL = Integer.MAX_VALUE;
    /** Slurm's defaults. */
    public static final PassSettings DEFAULT = new PassSettings(true, 3, 100, ALL, 60, ALL, false, false);
}
