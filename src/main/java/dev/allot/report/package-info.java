/** Simulation results as tables, JSON, CSV and an HTML page. */
@NullMarked
package dev.allot.report;

import org.jspecify.annotations.NullMarked;
