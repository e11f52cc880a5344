/** The prompt of {@code allot query}. */
@NullMarked
package dev.allot.cli.repl;

import org.jspecify.annotations.NullMarked;
