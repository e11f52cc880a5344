package dev.allot.sim.whatif;

import dev.allot.sim.Machine;
import dev.allot.sim.trace.Trace;

/** A trace and the machine to replay it on. */
public record Testbed(Machine machine, Trace trace) {}
