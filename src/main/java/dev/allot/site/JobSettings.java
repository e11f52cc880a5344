package dev.allot.site;

/**
 * How a site treats every job.
 *
 * @param holdsMemory whether the memory that a job asks for is kept from others
 * @param taskPerCore whether a task takes whole cores, however many threads they have
 * @param overrun the seconds for which a job may run past its limit
 * @param requeues whether a job may be requeued, unless it says otherwise
 * @param requeueDelay the seconds until a requeued job is eligible again
 * @param logsGpus whether its log has every job's GPUs, so that a row without any had none
 * @param safeLimits whether a job starts only if the minutes that its limits leave last to its end
 */
public record JobSettings(
        boolean holdsMemory,
        boolean taskPerCore,
        long overrun,
        boolean requeues,
        long requeueDelay,
        boolean logsGpus,
        boolean safeLimits) {
    public static final JobSettings DEFAULT = new JobSettings(true, false, 0, true, 0, false, false);
}
