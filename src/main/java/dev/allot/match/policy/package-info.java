/** Match policies: which of the vertices that fit a request are preferred. */
@NullMarked
package dev.allot.match.policy;

import org.jspecify.annotations.NullMarked;
