/** The depth-first matcher. Selecting reads the calendar and never changes it. */
@NullMarked
package dev.allot.match;

import org.jspecify.annotations.NullMarked;
