package dev.allot.sim.whatif;

import dev.allot.sim.DownTypes;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.Trace;
import java.util.List;
import java.util.stream.Stream;

/**
 * A trace and the machine to replay it on.
 *
 * @param warnings those of the machine's file
 */
public record Testbed(Machine machine, Trace trace, List<String> warnings) {
    /** Returns it with a warning for each type that its jobs need and that is never up. */
    public Testbed withDownTypes() {
        return new Testbed(
                machine,
                trace,
                Stream.concat(warnings.stream(), DownTypes.warnings(machine, trace).stream())
                        .toList());
    }

    /** Returns it with more that a reader of the results should know. */
    public Testbed withNotes(List<String> notes) {
        return new Testbed(machine, trace.withNotes(notes), warnings);
    }
}
