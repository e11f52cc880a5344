/** Starts and whole-node reservations on sets of nodes, for a queue policy that manages its site. */
@NullMarked
package dev.allot.queue.nodes;

import org.jspecify.annotations.NullMarked;
