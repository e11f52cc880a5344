/** What each kind of node has, and where its parts are. */
@NullMarked
package dev.allot.inventory;

import org.jspecify.annotations.NullMarked;
