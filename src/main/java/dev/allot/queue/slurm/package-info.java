/** The {@code slurm} queue policy: a main pass and a periodic backfill, over counts by node. */
@NullMarked
package dev.allot.queue.slurm;

import org.jspecify.annotations.NullMarked;
