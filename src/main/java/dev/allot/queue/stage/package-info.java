/** The stages of a pass: admit, eligible, order, backfill, preempt. */
@NullMarked
package dev.allot.queue.stage;

import org.jspecify.annotations.NullMarked;
