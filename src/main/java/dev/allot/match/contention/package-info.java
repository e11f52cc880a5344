/** The steps that decide a knot whose first choices fail, cheapest first. {@link dev.allot.match.contention.Untangler} lists them. */
@NullMarked
package dev.allot.match.contention;

import org.jspecify.annotations.NullMarked;
