/** Requests for resources (RFC 14), as immutable values. */
@NullMarked
package dev.allot.jobspec;

import org.jspecify.annotations.NullMarked;
