/** Flux's messages, as they cross a broker's local socket. */
@NullMarked
package dev.allot.flux.wire;

import org.jspecify.annotations.NullMarked;
