/** Turns an hwloc topology into the inside of a node. */
@NullMarked
package dev.allot.graph.io.hwloc;

import org.jspecify.annotations.NullMarked;
