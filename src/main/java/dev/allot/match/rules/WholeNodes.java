package dev.allot.match.rules;

/**
 * The nodes that the policy makes a job hold whole once it touches them.
 *
 * @param exemptType the graph's number for a type of node that stays shared, or -1
 */
public record WholeNodes(boolean any, int exemptType) {
    public static final WholeNodes NONE = new WholeNodes(false, -1);
    public static final WholeNodes ALL = new WholeNodes(true, -1);

    public boolean includes(int nodeType) {
        return any && nodeType != exemptType;
    }
}
