/** Tells a trace's format from its content, and hands it to that reader. */
@NullMarked
package dev.allot.sim.trace.read;

import org.jspecify.annotations.NullMarked;
