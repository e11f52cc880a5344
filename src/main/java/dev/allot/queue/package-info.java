/** Which waiting job runs next: one state machine for replays and live scheduling, with no file, clock or socket. */
@NullMarked
package dev.allot.queue;

import org.jspecify.annotations.NullMarked;
