/** Finds what kind of site a path holds, reads it, and applies what-if settings. */
@NullMarked
package dev.allot.site.load;

import org.jspecify.annotations.NullMarked;
