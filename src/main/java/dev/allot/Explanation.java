package dev.allot;

import dev.allot.notation.Hostlist;
import java.util.List;
import java.util.OptionalLong;

/**
 * Why a request does or does not start now. Immutable.
 *
 * @param outcome granted if it fits now, unsatisfiable if it never could, busy if it must wait
 * @param need the entry that limits it, in words, such as {@code 8 nodes with [core=4;gpu]}; empty if none does
 * @param fit how many of that entry's count fit: now, or for an unsatisfiable request on an idle machine
 * @param tallies the vertices on which the entry could stand, by cause; then, if those are above nodes, the nodes
 * @param summary all that in one line, such as {@code needs 8 nodes with [core=4;gpu], 3 fit: 57 short of gpu, 4 down}
 * @param earliestStart in seconds; empty if no time was found, or none was looked for
 * @param jobsInTheWay the jobs that hold, before that time, something of what the request would then get
 */
public record Explanation(
        Outcome outcome,
        String need,
        long fit,
        List<Tally> tallies,
        String summary,
        OptionalLong earliestStart,
        List<Long> jobsInTheWay) {

    /** Copies the lists. */
    public Explanation {
        tallies = List.copyOf(tallies);
        jobsInTheWay = List.copyOf(jobsInTheWay);
    }

    /**
     * The vertices of one type, by what keeps them from serving.
     *
     * @param serving how many have nothing against them
     * @param causes the commonest first
     */
    public record Tally(String type, int serving, List<Cause> causes) {
        /** Copies the list. */
        public Tally {
            causes = List.copyOf(causes);
        }
    }

    /**
     * The vertices that fail for one reason.
     *
     * @param reason such as {@code down} or {@code short of gpu}
     * @param most for a shortage, the most of that type that any of these vertices could give
     */
    public record Cause(String reason, Hostlist names, OptionalLong most) {}
}
