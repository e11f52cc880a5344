/** Flux's small notations (idsets, hostlists, counts, units, durations) and errors with a position. */
@NullMarked
package dev.allot.notation;

import org.jspecify.annotations.NullMarked;
