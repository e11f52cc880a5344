/** Translates Slurm's configuration into allot's site file. */
@NullMarked
package dev.allot.site.slurm;

import org.jspecify.annotations.NullMarked;
