/** File plumbing that every reader and writer shares: opening, decoding, located documents, atomic writes. */
@NullMarked
package dev.allot.io;

import org.jspecify.annotations.NullMarked;
