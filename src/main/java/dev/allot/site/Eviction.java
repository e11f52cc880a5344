package dev.allot.site;

/**
 * What becomes of a job that is preempted.
 *
 * @param grace the seconds for which it runs on
 */
public record Eviction(Mode mode, long grace) {
    public static final Eviction AS_THE_SITE = new Eviction(Mode.SITE, 0);

    public enum Mode {
        /** Whatever the site's own mode is. */
        SITE,
        /** It is never preempted. */
        OFF,
        REQUEUE,
        CANCEL
    }
}
