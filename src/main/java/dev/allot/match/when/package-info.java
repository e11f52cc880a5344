/** The times at which a request might start, by counts alone. */
@NullMarked
package dev.allot.match.when;

import org.jspecify.annotations.NullMarked;
