package dev.allot.match.need;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Resource;
import dev.allot.match.rules.Amounts;
import dev.allot.notation.InputException;
import dev.allot.notation.Units;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a request draws from the pools of other subsystems, and for which of its entries.
 *
 * <p>The idea: a draw flows down the request until it reaches a node. A list shares what it draws, and what flowed into it,
 * among its entries that lead to nodes, and each entry shares its part among its picks. Amounts are arrays by type, in the order
 * of {@link Topology#feeds}, and in fractions of a grain.
 */
public final class Draws {
    /** How many of an amount make a grain. Shares are rounded down, and their sum at a feed up. */
    public static final long PER_GRAIN = 1 << 20;

    /** By type, the entry that its pools are picked for; null if the request does not draw it. */
    private final @Nullable VertexNeed[] entries;

    private final Topology topology;
    private final IdentityHashMap<Group, long[]> own = new IdentityHashMap<>();
    private final IdentityHashMap<Group, Long> sharersInList = new IdentityHashMap<>();
    private final IdentityHashMap<Need, Fraction> fractions = new IdentityHashMap<>();
    private boolean sharesOverRange;
    private boolean dependsOnForms;

    private record Fraction(long part, long whole) {}

    Draws(Topology topology) {
        this.topology = topology;
        entries = new VertexNeed[topology.feeds().size()];
    }

    /** Notes a variant and the entries that it was compiled from. {@code compiler} makes the entry for a type's pools. */
    void add(Group variant, List<Resource> resources, Function<Resource, VertexNeed> compiler) {
        add(variant, resources, null, false, compiler);
    }

    /** Returns how many nodes, or things in them, one instance of a list has at least. */
    private long add(
            Group group,
            List<Resource> resources,
            @Nullable Need owner,
            boolean inNode,
            Function<Resource, VertexNeed> compiler) {
        long[] units = new long[group.needs.length];
        long total = 0;
        for (int i = 0; i < units.length; i++) {
            units[i] = Math.min(Integer.MAX_VALUE / units.length, add(group.needs[i], inNode, compiler));
            total += units[i];
        }
        for (int i = 0; i < units.length; i++) {
            fractions.put(group.needs[i], new Fraction(units[i], Math.max(1, total)));
        }
        sharersInList.put(group, total);
        for (Resource entry : resources) {
            Feeds feeds = topology.feedsOf(topology.graph().typeNamed(entry.type()));
            if (feeds == null) {
                continue;
            }
            boolean isOwnersOwn = owner instanceof VertexNeed vertex ? mayDraw(vertex) : inNode;
            if (total == 0 && !isOwnersOwn) {
                throw new InputException(entry.type()
                        + " is drawn by nodes, so a node or something in one must stand beside it or above it");
            }
            int type = topology.feeds().indexOf(feeds);
            long[] amounts = own.computeIfAbsent(group, first -> none());
            amounts[type] = Amounts.plus(amounts[type], amountOf(entry, feeds));
            entries[type] = entries[type] != null
                    ? entries[type]
                    : compiler.apply(new Resource(entry.type(), entry.count(), null, false, null, null, List.of()));
            sharesOverRange |= !inNode && group.ranges().findAny().isPresent();
        }
        return total;
    }

    private long add(Need need, boolean inNode, Function<Resource, VertexNeed> compiler) {
        boolean isInNode = inNode || liesInOneNode(need);
        int listsBefore = own.size();
        long each = 0;
        if (need instanceof VertexNeed entry) {
            long beneath = add(entry.with, entry.resource.with(), entry, isInNode, compiler);
            each = !mayDraw(entry) ? 0 : isInNode ? 1 : Math.max(1, beneath);
            if (entry.facts.isSometimesPool() && own.size() > listsBefore) {
                throw new InputException(
                        "a draw from another subsystem cannot stand beneath a pool, such as " + entry.resource.type());
            }
        } else {
            SlotNeed slot = (SlotNeed) need;
            each = Amounts.UNLIMITED;
            for (SlotNeed.Form form : slot.forms) {
                List<Resource> members =
                        form.resource() == null ? List.of() : form.resource().with();
                long beneath = add(form.members(), members, slot, isInNode, compiler);
                each = Math.min(each, isInNode ? 1 : beneath);
            }
            dependsOnForms |= slot.forms.length > 1 && own.size() > listsBefore;
        }
        return Amounts.times(each, need.count.min());
    }

    private static boolean liesInOneNode(Need need) {
        return need.isCountedByNode()
                && !(need instanceof SlotNeed slot && slot.soleMember != null && slot.soleMember.isOfNodes());
    }

    /** A type that the graph lacks counts, so that it is what a refusal names. */
    private boolean mayDraw(VertexNeed entry) {
        BitSet beneath = new BitSet();
        entry.facts.addTypesBeneath(beneath);
        return !entry.facts.isSometimesPool()
                && (entry.isCountedByNode()
                        || !entry.facts.isPresent()
                        || beneath.stream().mapToObj(topology.graph()::typeName).anyMatch(Topology::isNodeType));
    }

    private long amountOf(Resource entry, Feeds feeds) {
        if (!entry.count().isFixed() || entry.ids() != null || !entry.with().isEmpty()) {
            throw new InputException(entry.type()
                    + " is drawn from another subsystem, so it takes one amount, and no range, id or entry beneath it");
        }
        List<String> units = topology.facts().of(feeds.type()).units();
        String unit = entry.unit() == null || entry.unit().isEmpty() || units.equals(List.of(""))
                ? units.get(0)
                : entry.unit();
        if (!unit.equals(entry.unit()) && units.size() > 1) {
            throw new InputException(
                    entry.type() + " needs a unit, since its pools are in " + String.join(" and ", units));
        }
        // Called for its fault: units that do not convert are an error, not a refusal.
        units.forEach(other -> Units.convert(0, unit, other));
        return BigInteger.valueOf(entry.count().min())
                .multiply(BigInteger.valueOf(Units.sizeOf(unit)))
                .multiply(BigInteger.valueOf(PER_GRAIN))
                .divide(BigInteger.valueOf(feeds.grain()))
                .max(BigInteger.ONE)
                .min(BigInteger.valueOf(Amounts.UNLIMITED))
                .longValue();
    }

    boolean isEmpty() {
        return own.isEmpty();
    }

    public long[] none() {
        return new long[entries.length];
    }

    public VertexNeed entryOf(int type) {
        return requireNonNull(entries[type]);
    }

    /** Returns what flowed into a list, with what the list itself draws. */
    public long[] plus(long[] inflow, Group list) {
        long[] more = own.get(list);
        if (more == null) {
            return inflow;
        }
        long[] sum = none();
        Arrays.setAll(sum, type -> Amounts.plus(inflow[type], more[type]));
        return sum;
    }

    /** Returns what one of so many picks for an entry gets of all that its list draws. */
    public long[] share(long[] ofList, Need need, long picks) {
        Fraction fraction = requireNonNull(fractions.get(need));
        long[] share = none();
        Arrays.setAll(
                share,
                type -> (ofList[type] / fraction.whole * fraction.part
                                + ofList[type] % fraction.whole * fraction.part / fraction.whole)
                        / picks);
        return share;
    }

    /** Returns whether a list passes what it draws on to its entries. If not, the vertex above them draws it. */
    public boolean passesOn(Group list) {
        return sharersInList.getOrDefault(list, 0L) > 0;
    }

    /** Returns whether some draw is shared among a range of nodes, so that each draws less where there are more. */
    public boolean sharesOverRange() {
        return sharesOverRange;
    }

    /** Returns whether the form that an instance of some slot takes bears on what is drawn. */
    public boolean dependsOnForms() {
        return dependsOnForms;
    }
}
