package dev.allot.match.order;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.need.NodeShare;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.place.LoadAwareOrder;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.MachineState;
import dev.allot.match.when.Openings;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What outlives a request: the policy's order of the vertices, and the memos of where entries do not fit. */
public final class Orders {
    private final MachineState machine;
    private final @Nullable Steering steering;
    private final @Nullable LoadAwareOrder loadAware;
    private final ScoreOrders scores;
    private final Memos memos = new Memos();
    private final Memos reservedMemos = new Memos();
    private final Memos nodeMemos = new Memos();
    private final Openings.Recent openings;
    private @Nullable NodeOrder nodeOrder;

    /** Starts with nothing remembered. {@code steering} is null unless the policy stops at the first fit. */
    public Orders(MachineState machine, @Nullable Steering steering) {
        this.machine = machine;
        this.steering = steering;
        loadAware = machine.rules.policy().seesLoad() && machine.calendar.countsNodes()
                ? new LoadAwareOrder(machine)
                : null;
        scores = new ScoreOrders(machine);

        openings = new Openings.Recent(machine.calendar);
    }

    public @Nullable Steering steering() {
        return steering;
    }

    /** Returns null unless the policy sees the load, and has a say in where this entry goes. */
    public @Nullable LoadAwareOrder loadAware(Need need, int scope, Availability availability) {
        return loadAware != null && loadAware.orders(need, scope, availability) ? loadAware : null;
    }

    /** Returns whether the policy's choices depend on nothing but scores and what is free. */
    public boolean goesByScores() {
        return steering == null && !machine.rules.policy().seesLoad();
    }

    public ScoreOrders scores() {
        return scores;
    }

    /** Returns whether the candidates beneath a scope are ranked by runs of consecutive scores. */
    public boolean ranksByRuns(int scope) {
        return scope == Topology.TOP && machine.rules.policy().ranksByRuns();
    }

    public NodeOrder nodes() {
        if (nodeOrder == null) {
            nodeOrder = new NodeOrder(machine);
        }
        return nodeOrder;
    }

    /** Returns the nodes that an entry of so many gets among those that serve it. The policy must not see the load. */
    public int[] choose(BitSet givers, int count) {
        return steering == null
                ? nodes().best(givers, count)
                : requireNonNull(SteeredNodes.choose(
                        machine,
                        steering,
                        Arrays.copyOf(
                                givers.toLongArray(), machine.topology.nodes().count() / Long.SIZE + 1),
                        any -> true,
                        count));
    }

    /** Does the same for a window from now until {@code end}; null if too few serve. */
    public int @Nullable [] chooseNow(Need need, NodeFilter filter, long end, Budget budget) {
        OpenNodes open = openNodes(need.share());
        int count = (int) need.count.min();
        if (steering != null) {
            return open.count() < count
                    ? null
                    : SteeredNodes.choose(
                            machine,
                            steering,
                            open.bits(filter),
                            number -> open.gives(need.share(), number, end, budget),
                            count);
        }
        int[] best = new int[count];
        return open.suffice(need, filter, end, budget, best) ? best : null;
    }

    /** Returns a hash that is equal for nodes of one kind inside which the policy chooses alike. It must not see the load. */
    public long patternOf(int number) {
        return scores.patternOf(number)
                + (steering == null
                        ? 0
                        : steering.hashWithin(machine.topology.nodes().position(number)));
    }

    public Openings.Recent openings() {
        return openings;
    }

    public OpenNodes openNodes(NodeShare share) {
        return nodeMemos.find(share.signature(), Topology.TOP) instanceof OpenNodes known
                ? known
                : nodeMemos.keep(share.signature(), Topology.TOP, new OpenNodes(machine, nodes()));
    }

    public ClosedChildren closedChildren(Need need, int scope, Steering order) {
        return memos.find(need.signature(), scope) instanceof ClosedChildren known
                ? known
                : memos.keep(
                        need.signature(),
                        scope,
                        new ClosedChildren(machine.topology, machine.calendar.changes(), order));
    }

    public OpenCandidates openCandidates(VertexNeed need, int scope) {
        return memos.find(need.signature(), scope) instanceof OpenCandidates known
                ? known
                : memos.keep(
                        need.signature(), scope, new OpenCandidates(machine, need.type, scores.of(scope, need.type)));
    }

    /** A window that meets a reservation has a ranking of its own, so that short and long requests may alternate. */
    public ZoneRanking zoneRanking(SlotNeed need, int scope, long end) {
        boolean meetsReservation = machine.calendar.isReservedBefore(end);
        Memos kept = meetsReservation ? reservedMemos : memos;
        ZoneRanking ranking = kept.find(need.signature(), scope) instanceof ZoneRanking known
                ? known
                : kept.keep(
                        need.signature(),
                        scope,
                        new ZoneRanking(machine.topology, machine.calendar.changes(), need, scope));
        if (meetsReservation) {
            ranking.heed(machine.calendar, end);
        }
        return ranking;
    }
}
