/** A site's machine as a graph, and any graph as counts by node. */
@NullMarked
package dev.allot.site.machine;

import org.jspecify.annotations.NullMarked;
