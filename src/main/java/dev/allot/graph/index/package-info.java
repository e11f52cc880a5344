/** One subsystem of a resource graph laid out in pre-order, for the matcher and the writers. */
@NullMarked
package dev.allot.graph.index;

import org.jspecify.annotations.NullMarked;
