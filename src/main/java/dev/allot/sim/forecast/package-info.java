/** When the jobs of a queue's snapshot will start: by their limits, and as likely by the site's history. */
@NullMarked
package dev.allot.sim.forecast;

import org.jspecify.annotations.NullMarked;
