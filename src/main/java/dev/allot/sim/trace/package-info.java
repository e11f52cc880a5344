/** Job traces and their readers. */
@NullMarked
package dev.allot.sim.trace;

import org.jspecify.annotations.NullMarked;
