/** Which of the nodes that have room Slurm would take. */
@NullMarked
package dev.allot.queue.choice;

import org.jspecify.annotations.NullMarked;
