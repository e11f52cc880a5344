/** What the readers of several formats share. */
@NullMarked
package dev.allot.graph.io.common;

import org.jspecify.annotations.NullMarked;
