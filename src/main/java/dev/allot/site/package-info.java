/** A site's machine and rules, as immutable values. */
@NullMarked
package dev.allot.site;

import org.jspecify.annotations.NullMarked;
