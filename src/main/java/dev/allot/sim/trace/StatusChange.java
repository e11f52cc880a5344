package dev.allot.sim.trace;

import dev.allot.notation.Location;

/**
 * A vertex going down or coming up.
 *
 * @param time in seconds
 * @param location where the trace says so
 */
public record StatusChange(long time, String path, boolean up, Location location) {}
