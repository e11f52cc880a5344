package dev.allot.match;

import dev.allot.calendar.Use;
import dev.allot.jobspec.Resource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One vertex or slot instance chosen for an entry of a request, with what was chosen beneath it. */
public final class Pick {
    static final Pick[] NO_PARTS = {};

    final Need need;
    final int position;
    final Use use;
    final SlotNeed.@Nullable Form form;
    long amount;
    long score;
    Pick[] parts = NO_PARTS;

    Pick(VertexNeed need, int position, Use use, long amount, long score) {
        this.need = need;
        this.position = position;
        this.use = use;
        this.amount = amount;
        this.score = score;
        form = null;
    }

    Pick(SlotNeed need, SlotNeed.Form form, int home, Pick... members) {
        this.need = need;
        this.form = form;
        position = home;
        use = Use.PATH;
        amount = 1;
        setMembers(members);
    }

    void setMembers(Pick[] members) {
        parts = members;
        score = 0;
        for (Pick member : members) {
            long sum = score + member.score;
            boolean overflowed = ((score ^ sum) & (member.score ^ sum)) < 0;
            score = overflowed ? score : sum;
        }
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
        List<Pick> named = new ArrayList<>(parts.length);
        for (Pick part : parts) {
            if (part.form != null && part.form.resource() == null) {
                named.addAll(part.parts());
            } else {
                named.add(part);
            }
        }
        return named;
    }
}
