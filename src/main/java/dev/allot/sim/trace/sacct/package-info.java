/** Slurm's accounting log, in each form that {@code sacct} prints. */
@NullMarked
package dev.allot.sim.trace.sacct;

import org.jspecify.annotations.NullMarked;
