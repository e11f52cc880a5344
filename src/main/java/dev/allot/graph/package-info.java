/** The resource graph: what a machine has, and how its parts are connected. */
@NullMarked
package dev.allot.graph;

import org.jspecify.annotations.NullMarked;
