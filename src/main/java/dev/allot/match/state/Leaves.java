package dev.allot.match.state;

/**
 * Leaves of one type in one node that are taken together.
 *
 * @param bits count from the node's position
 * @param order positions that include theirs, best first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read on the hot path.
public record Leaves(int node, long[] bits, int[] order) {}
