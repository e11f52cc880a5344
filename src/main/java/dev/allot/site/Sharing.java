package dev.allot.site;

import dev.allot.inventory.Inventory;

/**
 * How the jobs of one queue share a node.
 *
 * @param jobsPerCore how many of them may have the same core
 * @param cpusPerNode the most that they may hold of one node together; 0 for all
 * @param byUser whether a node serves one user at a time
 */
public record Sharing(int jobsPerCore, long cpusPerNode, boolean byUser) {
    public static final Sharing PLAIN = new Sharing(1, 0, false);

    public static final int MOST_JOBS = 64;

    public boolean isPlain() {
        return jobsPerCore == 1 && cpusPerNode == 0 && !byUser;
    }

    /** Returns the most cores that the jobs may have of a node. */
    public long coresOf(Inventory.Build node) {
        return cpusPerNode == 0 ? node.cores() : Math.min(node.cores(), cpusPerNode / node.threads());
    }
}
