/** Where an entry goes under a policy that sees the load. */
@NullMarked
package dev.allot.match.place;

import org.jspecify.annotations.NullMarked;
