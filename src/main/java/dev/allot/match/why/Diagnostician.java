package dev.allot.match.why;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Sheet;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.rules.Amounts;
import dev.allot.match.search.Search;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.PickStack;
import dev.allot.match.why.Diagnosis.Cause;
import dev.allot.match.why.Diagnosis.Survey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Explains a refusal by running the search's own steps again, one entry and one vertex at a time. */
public final class Diagnostician {
    private final Search search;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final ScoreOrders orders;
    private final Topology topology;

    /** The same for the window's first instant, if reservations could make a difference. */
    private final @Nullable Diagnostician atOnce;

    public Diagnostician(
            Search search,
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget,
            ScoreOrders orders,
            @Nullable Diagnostician atOnce) {
        this.atOnce = atOnce;
        this.search = search;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        this.orders = orders;
        topology = availability.topology();
    }

    public Diagnosis diagnose(Group variant, int variants) {
        Diagnosis diagnosis = diagnose(variant, Topology.TOP, variants);
        stack.dropFrom(0);
        return diagnosis;
    }

    private Diagnosis diagnose(Group group, int scope, int variants) {
        Need need = firstUnfit(group, scope);
        if (need == null) {
            Crowding crowding = new Crowding(search, stack, counts, group, scope);
            return new Diagnosis(
                    crowding.need.resource,
                    crowding.fit,
                    !budget.isSpent(),
                    true,
                    variants,
                    surveys(crowding.need, scope));
        }
        int only = onlyPlace(need, scope);
        if (only >= 0) {
            return diagnose(((VertexNeed) need).with, only, variants);
        }
        long fit = countThatFits(need, scope);
        return new Diagnosis(need.resource, fit, !budget.isSpent(), false, variants, surveys(need, scope));
    }

    private List<Survey> surveys(Need need, int scope) {
        List<Survey> surveys = new ArrayList<>(List.of(survey(need, scope)));
        VertexNeed nodes = nodeEntry(need);
        if (nodes != null && !Topology.isNodeType(surveys.get(0).type())) {
            surveys.add(survey(nodes, scope));
        }
        return surveys;
    }

    private @Nullable Need firstUnfit(Group group, int scope) {
        for (Need need : group.needs) {
            if (!fits(need, scope)) {
                return need;
            }
        }
        return null;
    }

    private boolean fits(Need need, int scope) {
        int base = stack.size();
        boolean fits = search.fill(new Group(List.of(need)), scope);
        stack.dropFrom(base);
        return fits;
    }

    /** An entry such as {@code cluster}, with one vertex to stand on, says nothing; returns that vertex, or -1. */
    private int onlyPlace(Need need, int scope) {
        if (!(need instanceof VertexNeed entry) || entry.count.min() > 1 || entry.with.needs.length == 0) {
            return -1;
        }
        int[] places = orders.of(scope, entry.type);
        boolean usable =
                places.length == 1 && !topology.isWithinNode(places[0]) && obstacleAt(entry, places[0], scope) == null;
        return usable ? places[0] : -1;
    }

    /** Bisects on the count, so that the figure is exactly what a request for that many would be granted. */
    private long countThatFits(Need need, int scope) {
        long works = 0;
        long fails = Math.min(need.count.min(), Amounts.plus(need.ceiling(topology.totals(), scope), 1));
        int base = stack.size();
        if (need instanceof VertexNeed entry && !entry.overlapping()) {
            search.vertices().gather(entry, scope, Amounts.times(fails, entry.unitWorth), 1);
            long worth = stack.worthFrom(base);
            stack.dropFrom(base);
            return worth / entry.unitWorth;
        }
        if (need instanceof SlotNeed slot
                && !slot.tangled()
                && !slot.overlapping()
                && slot.memberRanges().isEmpty()) {
            search.slots().placeByPolicy(slot, scope, fails);
            return stack.setAside(base).length;
        }
        while (works + 1 < fails) {
            long middle = works + (fails - works) / 2;
            long before = counts.pin(need, middle);
            boolean fits = search.take(need, scope) || (need.overlapping() && search.fill(new Need[] {need}, scope));
            counts.pin(need, before);
            stack.dropFrom(base);
            works = fits ? middle : works;
            fails = fits ? fails : middle;
        }
        return works;
    }

    private static @Nullable VertexNeed nodeEntry(Need need) {
        if (need instanceof VertexNeed entry && Topology.isNodeType(entry.resource.type())) {
            return entry;
        }
        for (Group group : need.groups()) {
            for (Need inner : group.needs) {
                VertexNeed found = nodeEntry(inner);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    /** Judges each node, if the entry lies inside nodes; else each of its candidates or zones. */
    private Survey survey(Need need, int scope) {
        SurveyTally tally = new SurveyTally();
        BitSet seen = new BitSet();
        VertexNeed entry = need.asVertices();
        String type = "";

        for (int position = scope; position < topology.end(scope); ) {
            boolean isPlace = entry != null
                    ? position != scope && (topology.type(position) == entry.type || isNodeAround(entry, position))
                    : ((SlotNeed) need).isZone(position) || isNodeAround(need, position);
            if (isPlace && position != Topology.TOP && !seen.get(topology.vertex(position))) {
                int vertex = topology.vertex(position);
                seen.set(vertex);
                type = type.isEmpty() ? topology.graph().type(vertex) : type;
                int route = bestRoute(position, scope);
                Finding finding = judge(need, route, scope);
                if (finding != null && atOnce != null && finding.isAboutJobs()) {
                    finding = finding.given(atOnce.judge(need, route, scope), atOnce.availability.isClear(route));
                }
                tally.add(vertex, finding);
            }
            position = isPlace && position != Topology.TOP ? topology.end(position) : position + 1;
        }
        return tally.survey(type, need.resource);
    }

    private int bestRoute(int position, int scope) {
        int open = topology.openRoute(position, availability::isDown);
        return topology.contains(scope, open) ? open : position;
    }

    private boolean isNodeAround(Need need, int position) {
        return topology.isNode(position) && liesInsideNodes(need);
    }

    private static boolean liesInsideNodes(Need need) {
        if (need instanceof VertexNeed entry) {
            return entry.facts.isAlwaysInsideNodes();
        }
        for (Need member : need.groups().get(0).needs) {
            if (liesInsideNodes(member)) {
                continue;
            }
            if (!(member instanceof VertexNeed entry) || entry.facts.isPresent()) {
                return false;
            }
        }
        return true;
    }

    /** Returns why the place gives the entry nothing, or null if it gives something. */
    private @Nullable Finding judge(Need need, int position, int scope) {
        VertexNeed entry = need.asVertices();
        if (entry != null && topology.type(position) == entry.type) {
            Cause cause = obstacleAt(entry, position, scope);
            return cause != null ? Finding.of(cause) : shortage(entry.with, position);
        }
        Cause cause = obstacleOnTheWay(need, position, scope);
        if (cause != null) {
            return Finding.of(cause);
        }
        long before = counts.pin(need, 1);
        int base = stack.size();
        boolean serves = search.take(need, position);
        stack.dropFrom(base);
        Finding finding = serves ? null : shortage(need, 1, position);
        counts.pin(need, before);
        return finding;
    }

    private @Nullable Cause obstacleOnTheWay(Need need, int position, int scope) {
        Cause first = null;
        for (int at = position; at != scope; at = topology.parent(at)) {
            Cause cause = availability.canPass(need, at) ? null : whyNoPassing(need, at);
            first = cause != null && (first == null || cause.compareTo(first) < 0) ? cause : first;
        }
        return first;
    }

    private Cause whyNoPassing(Need need, int position) {
        if (availability.isForbidden(position) || availability.leadsToForbiddenNodesOnly(need, position)) {
            return Cause.FORBIDDEN;
        }
        if (availability.isDown(position)) {
            return Cause.DOWN;
        }
        boolean ownClaim = availability.claims().isFenced(position) && availability.peak(position) < Sheet.WHOLE;
        return ownClaim ? Cause.CLAIMED : Cause.HELD;
    }

    /** Returns what keeps the entry from the vertex itself, whatever lies beneath it. */
    private @Nullable Cause obstacleAt(VertexNeed entry, int position, int scope) {
        Cause cause = obstacleOnTheWay(entry, position, scope);
        if (cause == Cause.FORBIDDEN || cause == Cause.DOWN) {
            return cause;
        }
        if (!availability.hasWantedId(entry, position)) {
            return Cause.WRONG_ID;
        }
        Use use = entry.use(topology.isPool(position));
        if (cause != null || availability.offer(entry, position, use) > 0) {
            return cause;
        }
        if (!availability.isClear(position) && (use.isWhole() || use == Use.AMOUNT)) {
            return Cause.HELD;
        }
        return use.isWhole() && !availability.nodesQualify(position) ? Cause.NODES_UNUSABLE : Cause.CLAIMED;
    }

    /** Returns what the list lacks beneath a position, or null if it can be filled there. */
    private @Nullable Finding shortage(Group group, int position) {
        int base = stack.size();
        if (search.fill(group, position)) {
            stack.dropFrom(base);
            return null;
        }
        Need unfit = group.needs.length == 1 ? group.needs[0] : firstUnfit(group, position);
        Need need = unfit == null ? group.needs[group.needs.length - 1] : unfit;
        return shortage(need, need.count.min(), position);
    }

    /** Names the type to blame for an entry that cannot have {@code count} beneath a position. */
    private Finding shortage(Need need, long count, int position) {
        if (need instanceof VertexNeed entry) {
            Finding finding = tooFew(entry, count, position, entry.direct());
            return finding != null ? finding : new Finding(Cause.SHORT, entry.resource.type(), -1);
        }
        Need[] members = need.groups().get(0).needs;
        for (Need member : members) {
            long total = Amounts.times(count, member.count.min());
            Finding finding = member instanceof VertexNeed entry ? tooFew(entry, total, position, false) : null;
            if (finding != null) {
                return finding;
            }
        }
        // There is enough of everything, but not in one home, or not for the members that compete.
        Need last = members[members.length - 1];
        return shortage(last, Amounts.times(count, last.count.min()), position);
    }

    private @Nullable Finding tooFew(VertexNeed entry, long count, int position, boolean direct) {
        long[] leaves = direct || availability.machine().calendar.down().isImpairedAround(position)
                ? null
                : availability.freeLeaves(entry, position);
        if (leaves != null) {
            long free = Bits.count(leaves);
            return free >= count ? null : new Finding(Cause.SHORT, entry.resource.type(), free);
        }
        long usable = 0;
        long complete = 0;
        long all = 0;
        Map<Cause, Long> barred = new EnumMap<>(Cause.class);
        boolean skipsLevels = false;
        Finding inner = null;
        for (int candidate : orders.of(position, entry.type)) {
            if (direct && topology.parent(candidate) != position) {
                skipsLevels = true;
                continue;
            }
            if (!availability.hasWantedId(entry, candidate)) {
                continue;
            }
            Cause obstacle = obstacleAt(entry, candidate, position);
            long factor = entry.factor(availability.machine().graph(), topology.vertex(candidate));
            long inFull = Amounts.times(topology.size(candidate), factor);
            all = Amounts.plus(all, inFull);
            if (obstacle == Cause.FORBIDDEN || obstacle == Cause.DOWN) {
                barred.merge(obstacle, inFull, Amounts::plus);
            } else if (obstacle == null) {
                long size = availability.offer(entry, candidate, entry.use(topology.isPool(candidate)));
                long worth = Amounts.times(size, factor);
                Finding lacking = shortage(entry.with, candidate);
                usable = Amounts.plus(usable, worth);
                complete = lacking == null ? Amounts.plus(complete, worth) : complete;
                inner = lacking != null && (inner == null || lacking.most() > inner.most()) ? lacking : inner;
            }
        }
        if (complete / entry.unitWorth >= count) {
            return null;
        }
        if (usable / entry.unitWorth >= count) {
            return inner;
        }
        // There would be enough but for what is barred, and no job's end could make up for that.
        for (Map.Entry<Cause, Long> lost : barred.entrySet()) {
            if (all / entry.unitWorth >= count && (all - lost.getValue()) / entry.unitWorth < count) {
                return new Finding(lost.getKey(), entry.resource.type(), 0);
            }
            all -= lost.getValue();
        }
        return skipsLevels && usable == 0
                ? Finding.of(Cause.WRONG_LEVEL)
                : new Finding(Cause.SHORT, entry.resource.type(), usable / entry.unitWorth);
    }
}
