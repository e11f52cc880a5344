/** Readers for the parts of a jobspec that matching and validation share: shapes, counts and constraints. */
@NullMarked
package dev.allot.jobspec.io;

import org.jspecify.annotations.NullMarked;
