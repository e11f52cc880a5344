/** Who holds what, when. */
@NullMarked
package dev.allot.calendar;

import org.jspecify.annotations.NullMarked;
