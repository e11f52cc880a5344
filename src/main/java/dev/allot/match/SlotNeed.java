package dev.allot.match;

import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry that asks for instances of a slot, each of one of its forms. Only flexible siblings give several forms. */
final class SlotNeed extends Need {
    /**
     * One way to fill an instance.
     *
     * @param resource the slot as the jobspec has it; null for a slot that the compiler added
     * @param innermost whether instances count toward {@code nslots}
     */
    record Form(@Nullable Resource resource, Group members, Homes homes, boolean innermost) {}

    final Form[] forms;

    /** The member, if an instance is just one vertex. Such a slot is matched as that many vertices. */
    @Nullable
    VertexNeed soleMember;

    /** The ranges among the members, which take one value for all the instances. */
    List<Need> memberRanges = List.of();

    /** Whether taking each instance's best members in turn can leave room for fewer instances than there could be. */
    boolean tangled;

    SlotNeed(int index, Resource resource, Count count, Form... forms) {
        super(index, resource, count);
        this.forms = forms;
    }

    /** Returns whether the subtree has every type of some form. */
    boolean isCoveredBy(int position) {
        for (Form form : forms) {
            if (form.homes().covers(position)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the position, met on the way down, is the top of a zone of some form. */
    boolean isZone(int position) {
        for (Form form : forms) {
            if (form.homes().isZone(position)) {
                return true;
            }
        }
        return false;
    }

    boolean widensAcrossZones() {
        for (Form form : forms) {
            if (form.homes().widensAcrossZones()) {
                return true;
            }
        }
        return false;
    }

    @Override
    Demand addTo(Demand demand) {
        return demand.plus(beneath, count.min());
    }

    @Override
    List<Group> groups() {
        Group[] groups = new Group[forms.length];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = forms[i].members();
        }
        return List.of(groups);
    }
}
