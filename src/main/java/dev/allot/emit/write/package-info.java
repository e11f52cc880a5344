/** Writes what a job holds as text, R, JGF or canonical R. */
@NullMarked
package dev.allot.emit.write;

import org.jspecify.annotations.NullMarked;
