package dev.allot.engine;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.emit.Format;
import dev.allot.emit.write.Printer;
import dev.allot.find.Census;
import dev.allot.find.Findings;
import dev.allot.find.Targets;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.Matcher;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.rules.WholeNodes;
import dev.allot.match.state.Selection;
import dev.allot.notation.Durations;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A graph with all that is built on its structure. The matcher says when and where a request fits, and changes nothing; the
 * engine books what it found. Attaching or removing vertices makes a new engine.
 */
public final class Engine {
    private final EngineOptions options;
    private final Topology topology;
    private final Calendar calendar;
    private final Matcher matcher;
    private final WholeNodes wholeNodes;
    private ResourceGraph graph;
    private Printer printer;

    /** The graph must have the structure of the calendar's inventory. */
    public Engine(Calendar calendar, ResourceGraph graph, EngineOptions options) {
        this.calendar = calendar;
        this.graph = graph;
        this.options = options;
        topology = calendar.inventory().topology();
        matcher = new Matcher(graph, calendar, options.rules());
        wholeNodes = options.rules().wholeNodes(graph);
        printer = new Printer(topology, options.jgfUnits()).withGraph(graph);
    }

    public static Engine of(ResourceGraph graph, EngineOptions options, long now) {
        Inventory inventory = new Inventory(new Topology(graph, options.subsystem(), options.spared()));
        return new Engine(new Calendar(inventory, graph, now), graph, options);
    }

    /** Returns an idle engine with the default options, on an inventory that others may share. */
    public static Engine of(Inventory inventory, MatchPolicy policy) {
        ResourceGraph graph = inventory.graph();
        return new Engine(new Calendar(inventory, graph, 0), graph, EngineOptions.DEFAULT.withPolicy(policy));
    }

    public EngineOptions options() {
        return options;
    }

    public Inventory inventory() {
        return calendar.inventory();
    }

    public long now() {
        return calendar.now();
    }

    public Topology topology() {
        return topology;
    }

    public Calendar calendar() {
        return calendar;
    }

    public Matcher matcher() {
        return matcher;
    }

    WholeNodes wholeNodes() {
        return wholeNodes;
    }

    public ResourceGraph graph() {
        return graph;
    }

    public Census census() {
        return new Census(topology, graph, calendar, options.emit());
    }

    /** Returns what a job would be given, and books nothing. */
    public Grant grant(long job, Selection selection, Jobspec jobspec) {
        return new Grant(selection.booking(job), selection, jobspec, printer, options);
    }

    /** Describes a booking as it stands, without slots. */
    public Grant grant(Booking booking) {
        return new Grant(booking, null, null, printer, options);
    }

    /** Books what the matcher has just found. */
    public Grant book(long job, Selection selection, Jobspec jobspec) {
        return placed(grant(job, selection, jobspec));
    }

    /** Books these very resources for a half-open interval that ends after now; null if any is held then. */
    public @Nullable Grant adopt(long job, Holding holding, long start, long end) {
        return calendar.admits(holding, Math.max(start, now()), end)
                ? placed(grant(new Booking(job, holding, start, end)))
                : null;
    }

    /** Books an earlier grant's resources for as long again, from when they are first free; null if they never are. */
    public @Nullable Grant rebook(long job, Grant earlier) {
        Holding single = earlier.booking().holding();
        if (!single.topology().equals(topology) || calendar.down().touches(single)) {
            return null;
        }
        long duration = earlier.end() - earlier.start();
        long start = calendar.firstAdmission(single, duration);
        return start < Durations.END_OF_TIME
                ? placed(earlier.movedTo(job, start, Math.min(start + duration, Durations.END_OF_TIME)))
                : null;
    }

    private Grant placed(Grant grant) {
        calendar.place(grant.booking());
        return grant;
    }

    /** Returns the booking that takes the place of one with another end; null if something is held in the added time. */
    public @Nullable Booking setEnd(Booking booking, long end) {
        if (end > booking.end()
                && calendar.hasReservations()
                && !calendar.admits(booking.holding(), booking.end(), end)) {
            return null;
        }
        Booking changed = booking.during(booking.start(), end);
        calendar.release(booking);
        calendar.book(changed);
        return changed;
    }

    /** Answers a question as if some bookings, each named once, were not there. */
    public <T> T without(Collection<Booking> absent, Supplier<T> question) {
        absent.forEach(calendar::release);
        try {
            return question.get();
        } finally {
            absent.forEach(calendar::book);
        }
    }

    /** Prints the vertices that meet an expression of the {@code find} command. */
    public String find(String expression, Format format) {
        Findings findings =
                new Findings(expression, census(), options.rules().filters(), format, options.findsAsFluxion());
        return printer.findings(findings, format, findings.keepsBareNodes());
    }

    public void setStatus(String path, boolean up) {
        int[] vertices = Targets.in(census(), path);
        graph = graph.withStatus(vertices, up);
        for (int vertex : vertices) {
            int position = topology.positionOf(vertex);
            if (position >= 0 && !topology.isFeed(position)) {
                calendar.setDown(position, !up);
                topology.forEachMirror(position, false, twin -> calendar.setDown(twin, !up));
            }
        }
        for (int pool = topology.firstFeed(); pool < topology.count(); pool++) {
            if (topology.isUp(graph, pool) == calendar.down().isDown(pool)) {
                calendar.setDown(pool, !topology.isUp(graph, pool));
            }
        }
        matcher.statusChanged(graph);
    }

    public void setProperty(String path, String key, String value) {
        for (int vertex : verticesAt(path)) {
            graph = graph.withProperty(vertex, key, value);
        }
        propertiesChanged();
    }

    public void removeProperty(String path, String key) {
        ResourceGraph changed = graph;
        boolean isFound = false;
        for (int vertex : verticesAt(path)) {
            Map<String, String> rest = new TreeMap<>(graph.properties(vertex));
            isFound |= rest.remove(key) != null;
            changed = changed.withProperties(vertex, rest);
        }
        if (!isFound) {
            throw new InputException(path + " has no property " + InputException.quote(key));
        }
        graph = changed;
        propertiesChanged();
    }

    private void propertiesChanged() {
        matcher.propertiesChanged(graph);
        printer = printer.withGraph(graph);
    }

    private int[] verticesAt(String path) {
        return VertexNames.find(graph, path);
    }

    public BitSet positionsAt(String path) {
        BitSet positions = new BitSet();
        for (int vertex : verticesAt(path)) {
            positions.set(positionOf(vertex));
        }
        return positions;
    }

    private int positionOf(int vertex) {
        int position = topology.positionOf(vertex);
        if (position < 0) {
            throw new InputException(graph.name(vertex) + " is not in the subsystem " + topology.subsystem());
        }
        return position;
    }

    /** Returns the positions of the nodes with these ranks, all of which must exist. */
    public BitSet nodesOf(IdSet ranks) {
        BitSet nodes = new BitSet();
        IdSet.Builder found = new IdSet.Builder();
        for (int position = Topology.ROOT; position < topology.count(); ) {
            boolean isNode = topology.isNode(position);
            if (isNode && ranks.contains(topology.rank(position))) {
                nodes.set(position);
                found.add(topology.rank(position));
            }
            position = isNode ? topology.end(position) : position + 1;
        }
        IdSet present = found.build();
        ranks.stream().filter(rank -> !present.contains(rank)).findFirst().ifPresent(rank -> {
            throw new InputException("the graph has no rank " + rank);
        });
        return nodes;
    }
}
