/** The standard streams, as the commands and the prompt share them. */
@NullMarked
package dev.allot.cli.console;

import org.jspecify.annotations.NullMarked;
