/** The figures of a replay that take a running account of the machine. */
@NullMarked
package dev.allot.sim.metrics;

import org.jspecify.annotations.NullMarked;
