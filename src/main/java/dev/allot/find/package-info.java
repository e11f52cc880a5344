/** The {@code find} command's expressions, and the vertices that they select. */
@NullMarked
package dev.allot.find;

import org.jspecify.annotations.NullMarked;
