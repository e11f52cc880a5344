/** Regression cases: finding them, running them and saying how their answers differ. */
@NullMarked
package dev.allot.verify;

import org.jspecify.annotations.NullMarked;
