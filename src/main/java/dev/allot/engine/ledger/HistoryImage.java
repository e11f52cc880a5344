package dev.allot.engine.ledger;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.emit.Emit;
import dev.allot.engine.EngineOptions;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.GraphImage;
import dev.allot.inventory.Inventory;
import dev.allot.io.Images;
import dev.allot.io.NumberRuns;
import dev.allot.match.order.Weights;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.PruneFilters;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a {@link Journal}. Arrays are {@link NumberRuns}.
 *
 * @param usedIds the first id of each run, and one more than its last
 * @param states the present one in full, then what each step changed, the newest first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record HistoryImage(int version, Map<Long, Long> usedIds, List<State> states) {
    private static final int VERSION = 1;

    /** Has a whole graph, or else the structure of the state before it and the marks that differ from that. */
    record State(
            @Nullable GraphImage graph,
            List<GraphImage.Marks> marks,
            Options settings,
            long now,
            long starts,
            long nextId,
            List<Entry> jobs,
            Places weighted,
            long[] weights) {}

    record Options(
            String policy,
            Emit emit,
            List<String> spared,
            String subsystem,
            String pruneFilters,
            boolean exactLevels,
            boolean flexible,
            boolean wholeStorageNodes,
            boolean nslots,
            boolean jgfUnits,
            boolean findAsFluxion,
            long budget) {

        static Options of(EngineOptions options) {
            MatchRules rules = options.rules();
            return new Options(
                    options.policy().name(),
                    options.emit(),
                    options.spared().stream().sorted().toList(),
                    options.subsystem(),
                    rules.filters().text(),
                    rules.exactLevels(),
                    rules.flexible(),
                    rules.wholeStorageNodes(),
                    options.nslots(),
                    options.jgfUnits(),
                    options.findsAsFluxion(),
                    rules.budget());
        }

        EngineOptions restored() {
            MatchRules rules = new MatchRules(
                    new CheckedPolicy(MatchPolicy.named(policy)),
                    exactLevels,
                    flexible,
                    wholeStorageNodes,
                    new PruneFilters(pruneFilters),
                    budget);
            return new EngineOptions(rules, subsystem, Set.copyOf(spared), emit, nslots, jgfUnits, findAsFluxion);
        }
    }

    record Entry(
            long id,
            boolean used,
            @Nullable JobEntry job,
            @Nullable Held held,
            boolean lostVertices) {
        static Entry of(Ledger.Entry entry) {
            Held held = entry.booking() == null ? null : Held.of(entry.booking().holding());
            return new Entry(entry.id(), entry.isUsed(), entry.job(), held, entry.hasLostVertices());
        }

        Ledger.Entry in(Topology topology) {
            Booking booking =
                    held == null || job == null ? null : new Booking(id, held.in(topology), job.start(), job.end());
            return new Ledger.Entry(id, used, job, booking, lostVertices);
        }
    }

    record Held(Places items, long[] uses, long[] amounts, Places leftOut) {
        /** A use is stored as its place here. */
        private static final List<Use> USES = List.of(Use.PATH, Use.SHARED, Use.AMOUNT, Use.WHOLE, Use.DECLARED_WHOLE);

        static Held of(Holding holding) {
            int[] leftOut = holding.leftOut();
            return new Held(
                    Places.of(holding.topology(), holding.size(), holding::position),
                    NumberRuns.pack(holding.size(), item -> USES.indexOf(holding.use(item))),
                    NumberRuns.pack(holding.size(), holding::amount),
                    Places.of(holding.topology(), leftOut.length, index -> leftOut[index]));
        }

        Holding in(Topology topology) {
            Holding.Builder holding = new Holding.Builder(topology);
            PrimitiveIterator.OfLong use = NumberRuns.unpack(uses).iterator();
            PrimitiveIterator.OfLong amount = NumberRuns.unpack(amounts).iterator();
            items.in(topology)
                    .forEach(position -> holding.add(position, USES.get((int) use.nextLong()), amount.nextLong()));
            leftOut.in(topology).forEach(holding::leaveOut);
            return holding.build();
        }
    }

    /** Positions, each as a vertex and the number of the route to it. */
    record Places(long[] vertices, long[] routes) {
        static Places of(Topology topology, int count, IntUnaryOperator positions) {
            return new Places(
                    NumberRuns.pack(count, index -> topology.vertex(positions.applyAsInt(index))),
                    NumberRuns.pack(count, index -> route(topology, positions.applyAsInt(index))));
        }

        private static long route(Topology topology, int position) {
            long route = 0;
            for (int at = topology.positionOf(topology.vertex(position)); at != position; at = topology.nextTwin(at)) {
                route++;
            }
            return route;
        }

        IntStream in(Topology topology) {
            PrimitiveIterator.OfLong route = NumberRuns.unpack(routes).iterator();
            return NumberRuns.unpack(vertices).mapToInt(vertex -> {
                int position = topology.positionOf((int) vertex);
                for (long steps = route.nextLong(); steps > 0; steps--) {
                    position = topology.nextTwin(position);
                }
                return position;
            });
        }
    }

    static String write(Ledger ledger, Collection<Patch> steps) {
        Patch last = Patch.outline(ledger)
                .with(
                        ledger.jobs().stream()
                                .map(job -> ledger.entry(job.id()))
                                .toList(),
                        ledger.engine().matcher().takeEarlierWeights(true));
        List<State> states = new ArrayList<>(List.of(state(last, null)));
        for (Patch step : steps) {
            states.add(state(step, last));
            last = step;
        }
        return Images.write(new HistoryImage(VERSION, ledger.ids().runs(), states));
    }

    @SuppressWarnings("ReferenceEquality") // It only saves comparing every vertex.
    private static State state(Patch patch, @Nullable Patch last) {
        ResourceGraph like = last != null && last.topology().equals(patch.topology()) ? last.graph() : null;
        Weights weights = patch.weights();
        return new State(
                like == null ? GraphImage.of(patch.graph()) : null,
                like == null || like == patch.graph() ? List.of() : GraphImage.difference(like, patch.graph()),
                Options.of(patch.options()),
                patch.now(),
                patch.starts(),
                patch.nextId(),
                patch.jobs().stream().map(Entry::of).toList(),
                Places.of(patch.topology(), weights.size(), weights::position),
                NumberRuns.pack(weights.size(), weights::weight));
    }

    static Journal read(String json) {
        return Images.read(json, HistoryImage.class, HistoryImage::toJournal);
    }

    private Journal toJournal() {
        if (version != VERSION) {
            throw new InputException("the state is of version " + version + ", and this allot reads " + VERSION);
        }
        Map<Options, EngineOptions> settings = new HashMap<>();
        List<Patch> patches = new ArrayList<>();
        for (State state : states) {
            Patch last = patches.isEmpty() ? null : patches.get(patches.size() - 1);
            patches.add(patch(state, settings.computeIfAbsent(state.settings(), Options::restored), last));
        }
        Patch present = patches.remove(0);
        Ledger ledger = new Ledger(present.emptyEngine());
        usedIds.forEach(ledger.ids()::addRun);
        present.applyTo(ledger);
        return new Journal(ledger, patches);
    }

    private static Patch patch(State state, EngineOptions settings, @Nullable Patch last) {
        ResourceGraph graph = state.graph() != null
                ? state.graph().toGraph()
                : GraphImage.marked(requireNonNull(last).graph(), state.marks());
        Inventory inventory = state.graph() != null
                ? new Inventory(new Topology(graph, settings.subsystem(), settings.spared()))
                : requireNonNull(last).inventory();
        Topology topology = inventory.topology();
        Weights weights = new Weights();
        PrimitiveIterator.OfLong weight = NumberRuns.unpack(state.weights()).iterator();
        state.weighted().in(topology).forEach(position -> weights.add(position, weight.nextLong()));
        return new Patch(
                inventory,
                graph,
                settings,
                state.now(),
                state.starts(),
                state.nextId(),
                state.jobs().stream().map(job -> job.in(topology)).toList(),
                weights);
    }
}
