package dev.allot.match.state;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Resource;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One vertex or slot instance chosen for an entry of a request, with what was chosen beneath it; or several {@link
 * Leaves}, which {@link #parts} hands out one by one.
 */
public final class Pick {
    public static final Pick[] NO_PARTS = {};

    public final Need need;
    final int position;
    final Use use;
    final SlotNeed.@Nullable Form form;
    final @Nullable Leaves leaves;
    long amount;
    public long score;
    public Pick[] parts = NO_PARTS;

    /** The worth of one of the amount. */
    private final long factor;

    public Pick(VertexNeed need, int position, Use use, long amount, long factor, long score) {
        this.need = need;
        this.position = position;
        this.use = use;
        this.amount = amount;
        this.factor = factor;
        this.score = score;
        form = null;
        leaves = null;
    }

    /** Makes one pick of so many leaves; the score is the sum of theirs. */
    public Pick(VertexNeed need, Leaves leaves, long count, long score) {
        this.need = need;
        this.leaves = leaves;
        this.score = score;
        position = leaves.node();
        use = need.use(false);
        amount = count;
        factor = 1;
        form = null;
    }

    public Pick(SlotNeed need, SlotNeed.Form form, int home, Pick... members) {
        this.need = need;
        this.form = form;
        leaves = null;
        position = home;
        use = Use.PATH;
        amount = 1;
        factor = 1;
        setChildren(members);
    }

    private Pick(Pick same, int distance) {
        need = same.need;
        position = same.position + distance;
        use = same.use;
        form = same.form;
        leaves = same.leaves;
        amount = same.amount;
        factor = same.factor;
        parts = same.parts.clone();
        for (int i = 0; i < parts.length; i++) {
            parts[i] = parts[i].movedBy(distance);
        }
    }

    /** Returns the same picks in a like node that lies so many positions further on. */
    Pick movedBy(int distance) {
        return new Pick(this, distance);
    }

    /** Wraps a vertex as an instance of a slot that has no other member. */
    public Pick asInstanceOf(SlotNeed slot, Topology topology) {
        return new Pick(slot, slot.forms[0], topology.parent(position), this);
    }

    public Need need() {
        return need;
    }

    /** Returns the entries that its parts are for. */
    public Group list() {
        return form != null ? form.members() : ((VertexNeed) need).with;
    }

    public long score() {
        return score;
    }

    /** Returns the picks directly beneath this one, slots that the compiler added among them. */
    public Pick[] children() {
        return parts;
    }

    /** Sets what was chosen beneath. A slot instance's score is the sum of its members'. */
    public void setChildren(Pick[] children) {
        parts = children;
        if (isSlot()) {
            score = 0;
            for (Pick member : children) {
                long sum = score + member.score;
                boolean overflowed = ((score ^ sum) & (member.score ^ sum)) < 0;
                score = overflowed ? score : sum;
            }
        }
    }

    public void rankNoBetterThan(long best) {
        score = Math.max(best, score);
    }

    public long worth() {
        return Amounts.times(amount, factor);
    }

    public void limitAmount(long most) {
        amount = Math.min(amount, most);
    }

    /** Shrinks a share of a pool to the worth that is missing, and returns the pick's worth. */
    public long takeNoMore(long missing) {
        if (use == Use.AMOUNT) {
            limitAmount(Amounts.divideUp(missing, factor));
        }
        return worth();
    }

    /** Returns the jobspec entry that this pick serves. */
    public Resource entry() {
        return form == null || form.resource() == null ? need.resource : form.resource();
    }

    /** Returns a number that is equal for the picks of one entry, and ascends in the jobspec's order within a list. */
    public int entryNumber() {
        return need.index;
    }

    public boolean isSlot() {
        return form != null;
    }

    /** Returns the vertex's position, or the slot instance's home. */
    public int position() {
        return position;
    }

    public Use use() {
        return use;
    }

    /** Returns the amount taken of the vertex, in its own unit; 1 for a slot instance. */
    public long amount() {
        return amount;
    }

    /** Returns the picks for the entries beneath this one. */
    public List<Pick> parts() {
        return oneByOne(parts);
    }

    /** Returns picks as the jobspec has them: with a pick for each leaf, and without the slots that the compiler added. */
    static List<Pick> oneByOne(Pick[] parts) {
        List<Pick> named = new ArrayList<>(parts.length);
        for (Pick part : parts) {
            if (part.form != null && part.form.resource() == null) {
                named.addAll(part.parts());
            } else if (part.leaves != null) {
                for (int leaf : part.leaves.order()) {
                    int offset = leaf - part.leaves.node();
                    if (Bits.get(part.leaves.bits(), offset)) {
                        named.add(new Pick((VertexNeed) part.need, part.position + offset, part.use, 1, 1, 0));
                    }
                }
            } else {
                named.add(part);
            }
        }
        return named;
    }
}
