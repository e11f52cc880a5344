package dev.allot.site;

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
}
