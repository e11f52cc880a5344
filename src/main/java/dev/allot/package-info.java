/** The scheduler and the values it returns. Start at {@link dev.allot.Scheduler}. */
@NullMarked
package dev.allot;

import org.jspecify.annotations.NullMarked;
