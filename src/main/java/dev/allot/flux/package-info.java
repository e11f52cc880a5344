/** Drives the queue from a live Flux broker. */
@NullMarked
package dev.allot.flux;

import org.jspecify.annotations.NullMarked;
