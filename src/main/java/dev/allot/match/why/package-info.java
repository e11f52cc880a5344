/** The figures behind a refusal. */
@NullMarked
package dev.allot.match.why;

import org.jspecify.annotations.NullMarked;
