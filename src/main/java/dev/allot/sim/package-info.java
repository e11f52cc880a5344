/** Replays a job trace on a resource graph: the event loop, reservations and metrics. */
@NullMarked
package dev.allot.sim;

import org.jspecify.annotations.NullMarked;
