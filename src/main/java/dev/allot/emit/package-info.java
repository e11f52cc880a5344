/** The choices of how R is printed. */
@NullMarked
package dev.allot.emit;

import org.jspecify.annotations.NullMarked;
