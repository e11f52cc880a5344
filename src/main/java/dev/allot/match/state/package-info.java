/** What a search reads and writes: the machine in a window, the picks so far, the budget. */
@NullMarked
package dev.allot.match.state;

import org.jspecify.annotations.NullMarked;
