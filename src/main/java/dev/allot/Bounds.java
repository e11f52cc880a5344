package dev.allot;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a request may start, beyond its own constraint.
 *
 * @param nodes by their numbers in graph order, as in {@link Scheduler#nodeLoads()}; null for any. It is not copied.
 * @param from the earliest start
 * @param until the latest start
 */
public record Bounds(@Nullable BitSet nodes, long from, long until) {}
