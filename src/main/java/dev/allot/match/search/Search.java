package dev.allot.match.search;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.Orders;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The depth-first search in one window. Entries that cannot compete take the policy's first choices and never look
 * back; only a contested knot goes to the {@link Arbiter}.
 */
public final class Search implements Granter, Arbiter {
    private final Availability availability;
    private final PickStack stack;
    private final VertexSearch vertices;
    private final SlotSearch slots;
    private final Arbitration arbitration;
    private @Nullable Arbiter arbiter;

    /** Makes the arbiter for a search, which most never need. */
    public interface Arbitration {
        Arbiter of(Granter granter, VertexSearch vertices, Availability availability);
    }

    public Search(
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget,
            Orders orders,
            Arbitration arbitration) {
        this.availability = availability;
        this.stack = stack;
        this.arbitration = arbitration;
        vertices = new VertexSearch(this, availability, stack, counts, orders);
        HomeFiller filler = new HomeFiller(this, vertices, availability, stack, counts, orders.steering() != null);
        Supplier<SlotOffers> present =
                () -> new Search(availability.thisInstant(), stack, counts, budget, orders, arbitration).slots.offers();
        SlotOffers offers = new SlotOffers(filler, availability, stack, orders.steering());
        slots = new SlotSearch(offers, present, vertices, this, availability, stack, counts, budget, orders);
    }

    public VertexSearch vertices() {
        return vertices;
    }

    public SlotSearch slots() {
        return slots;
    }

    /** Returns the picks for the first variant that fits, no longer claimed; or null. */
    public Pick @Nullable [] select(CompiledRequest request) {
        for (Group variant : request.variants()) {
            if (fill(variant, Topology.TOP)) {
                return stack.setAside(0);
            }
        }
        return null;
    }

    @Override
    public boolean fill(Group group, int scope) {
        return availability.hasRoom(scope, group.demand) && fillKnots(group, scope);
    }

    /** Fills a list without first counting its demand, which does not allow for counts pinned below their minimum. */
    public boolean fillKnots(Group group, int scope) {
        int base = stack.size();
        for (Group.Knot knot : group.knots) {
            if (!(knot.contested() ? fill(knot.needs(), scope) : take(knot.needs()[0], scope))) {
                stack.dropFrom(base);
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean take(Need need, int scope) {
        return need instanceof VertexNeed entry ? vertices.take(entry, scope) : slots.take((SlotNeed) need, scope);
    }

    @Override
    public boolean fill(Need[] needs, int scope) {
        return arbiter().fill(needs, scope);
    }

    @Override
    public boolean exhaustively(Need[] needs, int scope) {
        return arbiter().exhaustively(needs, scope);
    }

    @Override
    public boolean rulesOut(Need[] needs, int scope) {
        return arbiter().rulesOut(needs, scope);
    }

    private Arbiter arbiter() {
        if (arbiter == null) {
            arbiter = arbitration.of(this, vertices, availability);
        }
        return arbiter;
    }
}
