/** Jobs as the queue knows them, the line in which they wait, and the decisions about them. */
@NullMarked
package dev.allot.queue.job;

import org.jspecify.annotations.NullMarked;
