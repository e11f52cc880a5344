package dev.allot;

import dev.allot.engine.Explainer;
import dev.allot.graph.ResourceGraph;
import dev.allot.match.why.Diagnosis;
import dev.allot.notation.Hostlist;
import java.util.ArrayList;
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

    static Explanation of(Explainer.Reasons reasons, Outcome outcome, ResourceGraph graph) {
        Diagnosis diagnosis = reasons.diagnosis();
        List<Tally> tallies = new ArrayList<>();
        for (Diagnosis.Survey survey : diagnosis == null ? List.<Diagnosis.Survey>of() : diagnosis.surveys()) {
            if (!survey.type().isEmpty()) {
                tallies.add(tally(survey, graph));
            }
        }
        return new Explanation(
                outcome,
                reasons.need(),
                diagnosis == null ? 0 : diagnosis.fit(),
                tallies,
                reasons.summary(),
                reasons.earliestStart(),
                reasons.jobsInTheWay());
    }

    private static Tally tally(Diagnosis.Survey survey, ResourceGraph graph) {
        List<Cause> causes = new ArrayList<>();
        for (Diagnosis.Obstacle obstacle : survey.obstacles()) {
            List<String> names = new ArrayList<>();
            for (int vertex : obstacle.vertices()) {
                names.add(graph.name(vertex));
            }
            OptionalLong most =
                    Explainer.isMeasured(obstacle) ? OptionalLong.of(obstacle.most()) : OptionalLong.empty();
            causes.add(new Cause(Explainer.reason(obstacle), Hostlist.of(names), most));
        }
        return new Tally(survey.type(), survey.serving(), causes);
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
