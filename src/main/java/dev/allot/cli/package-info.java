/** The commands. This package and those beneath it are the only code that prints or exits. */
@NullMarked
package dev.allot.cli;

import org.jspecify.annotations.NullMarked;
