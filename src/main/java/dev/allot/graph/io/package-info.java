/** Reading and writing resource graphs: the entry points, and the formats small enough for one file. */
@NullMarked
package dev.allot.graph.io;

import org.jspecify.annotations.NullMarked;
