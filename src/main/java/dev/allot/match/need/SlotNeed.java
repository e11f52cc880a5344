package dev.allot.match.need;

import dev.allot.graph.index.SubtreeTotals;
import dev.allot.jobspec.Resource;
import dev.allot.match.rules.Amounts;
import dev.allot.notation.Count;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry that asks for instances of a slot, each of one of its forms. Only flexible siblings give several forms. */
public final class SlotNeed extends Need {
    /**
     * One way to fill an instance.
     *
     * @param resource the slot as the jobspec has it; null for a slot that the compiler added
     * @param innermost whether instances count toward {@code nslots}
     */
    public record Form(@Nullable Resource resource, Group members, Homes homes, boolean innermost) {
        public boolean passesHolds() {
            return members.passesHolds;
        }
    }

    public final Form[] forms;

    /** The member, if an instance is just one vertex. Such a slot is matched as that many vertices. */
    @Nullable
    VertexNeed soleMember;

    /** The ranges among the members, which take one value for all the instances. */
    List<Need> memberRanges = List.of();

    /** Whether taking each instance's best members in turn can leave room for fewer instances than there could be. */
    boolean tangled;

    /** Whether a zone's best instances are the same however many are asked for, even if it is tangled by slots within. */
    boolean fillsInOrder;

    /** How many of the entries that the slot stands beneath are exclusive. */
    int exclusiveAbove;

    SlotNeed(int index, Resource resource, Count count, Form... forms) {
        super(index, resource, count);
        this.forms = forms;
    }

    public List<Need> memberRanges() {
        return memberRanges;
    }

    public int exclusiveAbove() {
        return exclusiveAbove;
    }

    public boolean fillsInOrder() {
        return fillsInOrder;
    }

    public boolean tangled() {
        return tangled;
    }

    /** Returns whether the subtree has every type of some form. */
    public boolean isCoveredBy(int position) {
        for (Form form : forms) {
            if (form.homes().covers(position)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the position, met on the way down, is the top of a zone of some form. */
    public boolean isZone(int position) {
        for (Form form : forms) {
            if (form.homes().isZone(position)) {
                return true;
            }
        }
        return false;
    }

    public boolean widensAcrossZones() {
        for (Form form : forms) {
            if (form.homes().widensAcrossZones()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isCountedByNode() {
        boolean within = true;
        for (Form form : forms) {
            within &= form.homes().areWithinNodes();
        }
        return within || (soleMember != null && soleMember.isCountedByNode());
    }

    @Override
    Demand addTo(Demand demand) {
        return demand.plus(beneath, count.min());
    }

    @Override
    public List<Group> groups() {
        Group[] groups = new Group[forms.length];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = forms[i].members();
        }
        return List.of(groups);
    }

    @Override
    public long ceiling(SubtreeTotals totals, int scope) {
        long sum = 0;
        for (Form form : forms) {
            long instances = Amounts.UNLIMITED;
            for (Need member : form.members().needs) {
                instances = Math.min(instances, member.ceiling(totals, scope) / member.count.min());
            }
            sum = Amounts.plus(sum, instances);
        }
        return sum;
    }
}
