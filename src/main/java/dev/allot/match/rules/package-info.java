/** The matcher's options, and its arithmetic on amounts. */
@NullMarked
package dev.allot.match.rules;

import org.jspecify.annotations.NullMarked;
