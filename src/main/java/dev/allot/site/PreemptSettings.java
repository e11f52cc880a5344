package dev.allot.site;

/**
 * Who preempts whom. Times are seconds.
 *
 * @param exempt how long a job runs before it can be preempted
 * @param exit how long a victim takes to leave, after any grace
 */
public record PreemptSettings(By by, Eviction.Mode mode, long exempt, long exit, boolean youngestFirst) {
    public static final PreemptSettings DEFAULT = new PreemptSettings(By.NONE, Eviction.Mode.REQUEUE, 0, 0, false);

    public enum By {
        NONE,
        /** The jobs of a queue preempt those of lower tiers. */
        QUEUE,
        /** The jobs of a QOS preempt those of the ones that it lists. */
        QOS
    }
}
