/** Streams JSON Graph Format into columns, and those into a graph. */
@NullMarked
package dev.allot.graph.io.jgf;

import org.jspecify.annotations.NullMarked;
