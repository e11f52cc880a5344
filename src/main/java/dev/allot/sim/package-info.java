/** Replays a job trace through the queue: the clock, real run times and metrics. */
@NullMarked
package dev.allot.sim;

import org.jspecify.annotations.NullMarked;
