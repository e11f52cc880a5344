/** Finds the times at which a request might start, so that only those are searched. */
@NullMarked
package dev.allot.match.when;

import org.jspecify.annotations.NullMarked;
