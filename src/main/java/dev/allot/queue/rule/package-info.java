/** What a site may decide for itself: when a job is eligible, its priority, and whom it preempts. */
@NullMarked
package dev.allot.queue.rule;

import org.jspecify.annotations.NullMarked;
