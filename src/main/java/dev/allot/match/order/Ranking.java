package dev.allot.match.order;

/**
 * The vertices of a type beneath a scope, best first, with their scores.
 *
 * @param summable whether no sum of the scores can overflow
 * @param strict whether no two scores are equal
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read on the hot path.
public record Ranking(int[] positions, long[] scores, boolean summable, boolean strict) {}
