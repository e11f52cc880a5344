/** Changes to a trace and its machine, for asking what would happen. */
@NullMarked
package dev.allot.sim.whatif;

import org.jspecify.annotations.NullMarked;
