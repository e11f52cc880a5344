/** Reads and runs GRUG recipes. */
@NullMarked
package dev.allot.graph.io.grug;

import org.jspecify.annotations.NullMarked;
