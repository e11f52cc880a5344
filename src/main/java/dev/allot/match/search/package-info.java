/** The depth-first search: takes the policy's first choices for each entry, and never looks back. */
@NullMarked
package dev.allot.match.search;

import org.jspecify.annotations.NullMarked;
