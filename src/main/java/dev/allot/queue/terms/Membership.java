package dev.allot.queue.terms;

import dev.allot.site.Partition;
import dev.allot.site.Qos;

/**
 * Whose a job is and where it waits, with the site's defaults filled in. Like jobs share one.
 *
 * @param index numbers those of one queue from 0, so that a rule can keep what it has worked out for each
 * @param queueIndex numbers the site's queues from 0
 * @param lane numbers the sets of queues that share no node with one another
 */
public record Membership(
        int index, String user, String account, String qosName, Qos qos, Partition queue, int queueIndex, int lane) {
    public static final Membership NONE = new Membership(0, "", "", "", Qos.PLAIN, Partition.OPEN, 0, 0);
}
