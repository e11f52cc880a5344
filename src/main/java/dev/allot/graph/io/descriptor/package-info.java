/** The compact machine descriptor: its reader, its expansion and its writer. */
@NullMarked
package dev.allot.graph.io.descriptor;

import org.jspecify.annotations.NullMarked;
