package dev.allot.match.search;

import dev.allot.calendar.Use;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.Arrays;
import java.util.List;

/** Makes slot instances from what lies beneath one home, giving the first instance the best of every member. */
final class HomeFiller {
    private final Granter granter;
    private final VertexSearch vertices;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final boolean stopsAtFirstFit;

    HomeFiller(
            Granter granter,
            VertexSearch vertices,
            Availability availability,
            PickStack stack,
            Counts counts,
            boolean stopsAtFirstFit) {
        this.granter = granter;
        this.vertices = vertices;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.stopsAtFirstFit = stopsAtFirstFit;
    }

    /** Pushes instances if the position is a home: {@code limit} of them if they fit, and sometimes more. */
    void fill(SlotNeed need, int position, long limit, boolean widened) {
        if (need.forms.length > 1) {
            fillWithForms(need, position, limit, widened);
            return;
        }
        SlotNeed.Form form = need.forms[0];
        if (!availability.hasRoom(position, need.beneath()) || !form.homes().isHome(position, widened)) {
            return;
        }
        if (limit > 1 && canDeal(form.members()) && (stopsAtFirstFit || !takesLeavesTogether(form, position))) {
            deal(need, form, position, limit);
            return;
        }
        long made = 0;
        while (made < limit && addInstance(need, form, position)) {
            made++;
        }
    }

    private boolean addInstance(SlotNeed need, SlotNeed.Form form, int home) {
        int base = stack.size();
        if (!granter.fill(form.members(), home)) {
            return false;
        }
        stack.push(new Pick(need, form, home, stack.popFrom(base)));
        return true;
    }

    /** By scores alone, instances that each take the best leaves left are the same as those dealt out in order. */
    private boolean takesLeavesTogether(SlotNeed.Form form, int home) {
        for (Need member : form.members().needs) {
            if (availability.freeLeaves((VertexNeed) member, home) == null) {
                return false;
            }
        }
        return true;
    }

    private static boolean canDeal(Group members) {
        for (Need member : members.needs) {
            if (!(member instanceof VertexNeed entry) || entry.mayUse(Use.AMOUNT)) {
                return false;
            }
        }
        return !members.contested;
    }

    /** Members that cannot compete are each gathered once for all the instances, then dealt out in order. */
    private void deal(SlotNeed need, SlotNeed.Form form, int home, long limit) {
        Need[] members = form.members().needs;
        int base = stack.size();
        int[] next = new int[members.length];
        long instances = limit;
        for (int i = 0; i < members.length && instances > 0; i++) {
            VertexNeed member = (VertexNeed) members[i];
            next[i] = stack.size() - base;
            vertices.gather(member, home, counts.leastWorth(member), limit);
            instances = Math.min(instances, countBundles(member, base + next[i]));
        }
        if (instances == 0) {
            stack.dropFrom(base);
            return;
        }
        int[] starts = next.clone();
        Pick[] gathered = stack.popFrom(base);
        for (long made = 0; made < instances; made++) {
            int first = stack.size();
            for (int i = 0; i < members.length; i++) {
                for (long missing = counts.leastWorth((VertexNeed) members[i]); missing > 0; next[i]++) {
                    stack.push(gathered[next[i]]);
                    missing -= gathered[next[i]].worth();
                }
            }
            stack.push(new Pick(need, form, home, stack.popFrom(first)));
        }
        for (int i = 0; i < members.length; i++) {
            int end = i + 1 < members.length ? starts[i + 1] : gathered.length;
            for (int spare = next[i]; spare < end; spare++) {
                stack.unclaim(gathered[spare]);
            }
        }
    }

    private long countBundles(VertexNeed member, int from) {
        Tally tally = new Tally(counts.leastWorth(member), Amounts.UNLIMITED);
        long bundles = 0;
        for (int i = from; i < stack.size(); i++) {
            bundles += tally.add(stack.get(i).worth()) ? 1 : 0;
        }
        return bundles;
    }

    /** Follows the plan that fits the most instances, then adds whichever forms still fit. */
    private void fillWithForms(SlotNeed need, int position, long limit, boolean widened) {
        int base = stack.size();
        long instances = stopsAtFirstFit ? limit : Amounts.UNLIMITED;
        List<SlotNeed.Form> forms = Arrays.stream(need.forms)
                .filter(form -> availability.isHome(need, form, position, widened))
                .toList();
        for (SlotNeed.Form form : FormPlanner.plan(forms, counts, member -> available(member, position, instances))) {
            addInstance(need, form, position);
        }
        for (SlotNeed.Form form : forms) {
            boolean fits = true;
            while (fits && stack.size() - base < limit) {
                fits = addInstance(need, form, position);
            }
        }
    }

    /** Returns the worth that a home has for a member, looking no further than so many instances need. */
    private long available(VertexNeed member, int home, long instances) {
        int base = stack.size();
        vertices.gather(member, home, counts.leastWorth(member), instances);
        long worth = stack.worthFrom(base);
        stack.dropFrom(base);
        return worth;
    }
}
