package dev.allot.match.why;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Runs;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.NodeKind;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explains the refusal of one entry whose share {@link NodeShare#blamesByParts}, from the nodes' sheets alone.
 *
 * <p>The invariant: on plain nodes, the figures are those of the {@link Diagnostician}.
 */
public final class NodeSurvey {
    private static final Finding IN_USE = Finding.of(Diagnosis.Cause.HELD);

    private final Calendar calendar;
    private final Window window;
    private final NodeShare share;
    private final SurveyTally tally = new SurveyTally();
    private long[] held = new long[1];

    private NodeSurvey(MachineState machine, NodeShare share, Window window) {

        this.share = share;
        this.window = window;
        calendar = machine.calendar;
    }

    public static Diagnosis of(Need need, MachineState machine, Window window) {
        NodeSurvey survey = new NodeSurvey(machine, need.share(), window);
        Topology topology = machine.topology;
        String type = "";
        long fit = 0;
        Runs runs = machine.calendar.runs();
        NodeFilter filter = window.filter();
        for (int number = 0, end; number < runs.count(); number = end) {
            end = runs.endOfRun(number);
            end = filter.allowsNumber(number) ? filter.nextForbidden(number, end) : filter.next(number, end);
            NodeKind kind = runs.kind(number);
            if (survey.share.accepts(kind)) {
                int node = topology.nodes().position(number);
                type = type.isEmpty() ? topology.graph().type(topology.vertex(node)) : type;
                fit += survey.judge(number, end, node, kind);
            }
        }
        return new Diagnosis(need.resource, fit, true, false, 1, List.of(survey.tally.survey(type, need.resource)));
    }

    /** Tallies a half-open range of nodes in one state, and returns how many shares they give. */
    private long judge(int number, int end, int node, NodeKind kind) {
        Finding finding = obstacle(number, kind, window.end());
        if (finding != null && finding.isAboutJobs() && calendar.runs().isOverlaid(number)) {
            long instantEnd = window.start() + 1;
            finding = finding.given(
                    obstacle(number, kind, instantEnd), calendar.isClear(node, window.start(), instantEnd));
        }
        tally.addNodes(calendar.inventory(), number, end, finding);
        return finding == null ? (end - number) * share.gauge(kind).count(held) : 0;
    }

    /** Judges a node from the window's start to some end, and leaves in {@code held} what is held of it in that time. */
    private @Nullable Finding obstacle(int number, NodeKind kind, long end) {
        if (!window.filter().allowsNumber(number)) {
            return Finding.of(Diagnosis.Cause.FORBIDDEN);
        }
        if (!kind.isUp()) {
            return Finding.of(Diagnosis.Cause.DOWN);
        }
        held = held.length < kind.width() ? new long[kind.width()] : held;
        calendar.runs().sheet(number).peak(window.start(), end, held);
        NodeGauge gauge = share.gauge(kind);
        if (gauge.isBlocked(held)) {
            return IN_USE;
        }
        for (int part = 0; part < gauge.parts(); part++) {
            long free = gauge.free(part, held);
            if (free < gauge.amount(part)) {
                VertexNeed member = share.member(part);
                return new Finding(Diagnosis.Cause.SHORT, member.resource.type(), member.countOf(free));
            }
        }
        return null;
    }
}
