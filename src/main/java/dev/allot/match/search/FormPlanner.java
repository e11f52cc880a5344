package dev.allot.match.search;

import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Decides which forms of a flexible slot a home gets: the mix that fits the most instances by counts, and among equal
 * mixes the one that uses earlier forms first. It is a preference only, so it may plan nothing for a large home.
 */
final class FormPlanner {
    private static final int MAX_INSTANCES = 200;
    private static final int MAX_STATES = 20_000;

    private final List<SlotNeed.Form> forms;
    private final List<long[]> costs = new ArrayList<>();
    private final Map<List<Long>, Integer> most = new HashMap<>();

    private FormPlanner(List<SlotNeed.Form> forms) {
        this.forms = forms;
    }

    /** Plans with the worth that is {@code available} beneath the home for a member. */
    static List<SlotNeed.Form> plan(List<SlotNeed.Form> forms, Counts counts, ToLongFunction<VertexNeed> available) {
        FormPlanner planner = new FormPlanner(forms);
        Map<Integer, VertexNeed> largestByType = new LinkedHashMap<>();
        for (SlotNeed.Form form : forms) {
            for (Need member : form.members().needs) {
                if (!(member instanceof VertexNeed entry)) {
                    return List.of();
                }
                largestByType.merge(entry.type, entry, (a, b) -> counts.leastWorth(b) > counts.leastWorth(a) ? b : a);
            }
        }
        List<Integer> types = new ArrayList<>(largestByType.keySet());
        for (SlotNeed.Form form : forms) {
            long[] cost = new long[types.size()];
            for (Need member : form.members().needs) {
                int column = types.indexOf(((VertexNeed) member).type);
                cost[column] = Amounts.plus(cost[column], counts.leastWorth((VertexNeed) member));
            }
            planner.costs.add(cost);
        }
        List<Long> free = new ArrayList<>();
        for (VertexNeed largest : largestByType.values()) {
            free.add(available.applyAsLong(largest));
        }
        return planner.follow(free);
    }

    private List<SlotNeed.Form> follow(List<Long> free) {
        List<SlotNeed.Form> plan = new ArrayList<>();
        List<Long> left = free;
        for (int remaining = mostInstances(left, 0); remaining > 0 && most.size() <= MAX_STATES; remaining--) {
            for (int form = 0; form < forms.size(); form++) {
                List<Long> after = minus(left, costs.get(form));
                if (!after.isEmpty() && mostInstances(after, 0) == remaining - 1) {
                    plan.add(forms.get(form));
                    left = after;
                    break;
                }
            }
        }
        return plan;
    }

    private int mostInstances(List<Long> free, int depth) {
        Integer known = most.get(free);
        if (known != null) {
            return known;
        }
        int best = 0;
        for (int form = 0; form < forms.size() && depth < MAX_INSTANCES && most.size() <= MAX_STATES; form++) {
            List<Long> after = minus(free, costs.get(form));
            if (!after.isEmpty()) {
                best = Math.max(best, 1 + mostInstances(after, depth + 1));
            }
        }
        most.put(free, best);
        return best;
    }

    /** Returns what is left, or an empty list if the cost cannot be met. */
    private static List<Long> minus(List<Long> free, long[] cost) {
        List<Long> left = new ArrayList<>(cost.length);
        for (int i = 0; i < cost.length; i++) {
            if (free.get(i) < cost[i]) {
                return List.of();
            }
            left.add(free.get(i) - cost[i]);
        }
        return left;
    }
}
