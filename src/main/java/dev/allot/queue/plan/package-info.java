/** Reservations and starts: the queue's one way to the matcher. */
@NullMarked
package dev.allot.queue.plan;

import org.jspecify.annotations.NullMarked;
