/** allot's own site file, into which every other form is first translated. */
@NullMarked
package dev.allot.site.yaml;

import org.jspecify.annotations.NullMarked;
