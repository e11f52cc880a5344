/** A site's settings as the rules of the queue's stages. */
@NullMarked
package dev.allot.queue.site;

import org.jspecify.annotations.NullMarked;
