/** What a job asks of a site beside resources, and its resources as a site counts them. */
@NullMarked
package dev.allot.queue.terms;

import org.jspecify.annotations.NullMarked;
