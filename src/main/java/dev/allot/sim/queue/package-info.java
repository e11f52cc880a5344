/** Queue policies: which waiting jobs start, and which are promised a start. */
@NullMarked
package dev.allot.sim.queue;

import org.jspecify.annotations.NullMarked;
