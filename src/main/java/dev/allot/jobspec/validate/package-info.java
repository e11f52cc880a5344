/** Finds every way in which a jobspec breaks RFC 14, or RFC 25's version 1. */
@NullMarked
package dev.allot.jobspec.validate;

import org.jspecify.annotations.NullMarked;
