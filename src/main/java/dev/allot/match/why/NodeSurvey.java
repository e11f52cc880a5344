package dev.allot.match.why;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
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

    private final MachineState machine;
    private final Calendar calendar;
    private final NodeSheets sheets;
    private final Window window;
    private final NodeShare share;
    private final SurveyTally tally = new SurveyTally();
    private long[] held = new long[1];

    private NodeSurvey(MachineState machine, NodeSheets sheets, NodeShare share, Window window) {
        this.machine = machine;
        this.sheets = sheets;
        this.share = share;
        this.window = window;
        calendar = machine.calendar;
    }

    public static Diagnosis of(Need need, MachineState machine, NodeSheets sheets, Window window) {
        NodeSurvey survey = new NodeSurvey(machine, sheets, need.share(), window);
        Topology topology = machine.topology;
        String type = "";
        long fit = 0;
        for (int number = 0; number < topology.nodes().count(); number++) {
            NodeLayout layout = sheets.layout(number);
            if (survey.share.accepts(layout)) {
                int node = topology.nodes().position(number);
                type = type.isEmpty() ? topology.graph().type(topology.vertex(node)) : type;
                fit += survey.judge(number, node, topology.vertex(node), layout);
            }
        }
        return new Diagnosis(need.resource, fit, true, false, 1, List.of(survey.tally.survey(type, need.resource)));
    }

    /** Tallies a node, and returns how many shares it gives. */
    private long judge(int number, int node, int vertex, NodeLayout layout) {
        Finding finding = obstacle(number, node, layout, window.end());
        if (finding != null && finding.isAboutJobs() && calendar.hasReservations()) {
            long instantEnd = window.start() + 1;
            finding = finding.given(
                    obstacle(number, node, layout, instantEnd), calendar.isClear(node, window.start(), instantEnd));
        }
        tally.add(vertex, finding);
        return finding == null ? share.gauge(layout).count(calendar, node, held, 0, window.start(), window.end()) : 0;
    }

    /** Judges a node from the window's start to some end, and leaves in {@code held} what is held of it in that time. */
    private @Nullable Finding obstacle(int number, int node, NodeLayout layout, long end) {
        if (!window.filter().allowsNumber(number)) {
            return Finding.of(Diagnosis.Cause.FORBIDDEN);
        }
        if (!machine.isNodeUp(number)) {
            return Finding.of(Diagnosis.Cause.DOWN);
        }
        long start = window.start();
        long[] sheet = sheets.sheet(number, layout);
        held = held.length < layout.words ? new long[layout.words] : held;
        Sheet.union(sheet, layout.words, Sheet.stepAt(sheet, layout.words, start), end, held);
        NodeGauge gauge = share.gauge(layout);
        if (gauge.isBlocked(calendar, node, held, start, end) || calendar.isHeldAboveNode(node, start, end)) {
            return IN_USE;
        }
        for (int part = 0; part < gauge.parts(); part++) {
            long free = gauge.free(part, calendar, node, held, 0, start, end);
            if (free < gauge.amount(part)) {
                VertexNeed member = share.member(part);
                return new Finding(Diagnosis.Cause.SHORT, member.resource.type(), member.countOf(free));
            }
        }
        return null;
    }
}
