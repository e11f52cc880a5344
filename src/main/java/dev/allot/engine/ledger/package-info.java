/** Jobs by their ids, and the way back through a scheduler's changes. */
@NullMarked
package dev.allot.engine.ledger;

import org.jspecify.annotations.NullMarked;
