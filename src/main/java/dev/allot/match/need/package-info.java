/** Compiles a jobspec's entries into needs, and ties those that can compete into knots. */
@NullMarked
package dev.allot.match.need;

import org.jspecify.annotations.NullMarked;
