/** One machine with its calendar and matcher: what the library's face, the queue and a live Flux all drive. */
@NullMarked
package dev.allot.engine;

import org.jspecify.annotations.NullMarked;
