/** The order in which a policy meets candidates, and the memos that skip those known not to fit. */
@NullMarked
package dev.allot.match.order;

import org.jspecify.annotations.NullMarked;
