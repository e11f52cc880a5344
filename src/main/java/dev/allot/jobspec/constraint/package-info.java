/** Conditions on the nodes that a job may use (RFC 31), and the queries that spell them (RFC 35). */
@NullMarked
package dev.allot.jobspec.constraint;

import org.jspecify.annotations.NullMarked;
