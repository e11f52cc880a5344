package dev.allot.match.when;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Timeline;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Claims;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFilter;
import dev.allot.match.state.Window;
import dev.allot.notation.Durations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The times at which a request might start, found in one pass over the calendar instead of one search for each.
 *
 * <p>The idea: each vertex is free for the request's whole duration from certain start times; an entry can start when
 * enough vertices are. Slots count as their members' totals, and competition between entries is ignored, so the
 * answer holds every time at which the request fits and may hold more. A set of times is an array of half-open
 * (from, to) pairs; neighbours with one history share one array, and are counted together.
 */
public final class StartTimes {
    private static final long[] NEVER = {};

    private final Topology topology;
    private final Calendar calendar;
    private final Availability availability;
    private final Budget budget;
    private final long duration;
    private final boolean wholeNodes;
    private long[] scratch = new long[64];

    private long @Nullable [] lastTimes;
    private long @Nullable [] lastSteps;
    private long lastLoad;
    private long[] lastResult = NEVER;

    public StartTimes(MachineState machine, NodeFilter filter, long duration, Claims claims, Budget budget) {
        this.duration = duration;
        this.budget = budget;
        topology = machine.topology;
        calendar = machine.calendar;
        wholeNodes = machine.rules.policy().holdsWholeNodes();
        availability = new Availability(
                machine, new Window(calendar.now(), Durations.END_OF_TIME, false, filter), claims, budget);
    }

    /** Returns those of {@code times} at which some variant might fit. */
    public long[] of(CompiledRequest request, long[] times) {
        WeightedTimes any = new WeightedTimes();
        for (Group variant : request.variants()) {
            any.add(narrow(variant, 1, Topology.TOP, times), 1);
        }
        return any.withAtLeast(1);
    }

    private long[] narrow(Group group, long instances, int scope, long[] allowed) {
        long[] times = availability.hasRoom(scope, group.demand, false) ? allowed : NEVER;
        for (int i = 0; i < group.needs.length && times.length > 0; i++) {
            Need need = group.needs[i];
            long count = Amounts.times(instances, need.count.min());
            if (need instanceof VertexNeed entry) {
                WeightedTimes found = new WeightedTimes();
                collect(entry, scope, times, found);
                times = found.withAtLeast(entry.leastSize(count));
            } else if (need.groups().size() == 1) {
                times = narrow(need.groups().get(0), count, scope, times);
            }
        }
        return times;
    }

    private void collect(VertexNeed need, int parent, long[] allowed, WeightedTimes found) {
        for (int child = parent + 1; child < topology.end(parent); child = topology.end(child)) {
            boolean candidate = topology.type(child) == need.type;
            long beneath = topology.totals().beneath(child, need.type);
            if ((!candidate && beneath == 0) || availability.isDown(child) || availability.isForbidden(child)) {
                continue;
            }
            budget.countVisit();
            if (candidate && availability.hasWantedId(need, child)) {
                found.add(timesFor(need, child, allowed), topology.size(child));
            }
            long[] times = beneath == 0 ? NEVER : passable(need, child, allowed);
            if (times.length == 0) {
                continue;
            }
            if (topology.isWithinNode(child) && !calendar.hasHoldsBeneath(child)) {
                found.add(times, beneath);
            } else {
                collect(need, child, times, found);
            }
        }
    }

    private long[] passable(VertexNeed need, int position, long[] allowed) {
        if (wholeNodes && topology.isNode(position)) {
            return clear(position, allowed);
        }
        return availability.ignoresHolds(need, position) ? allowed : below(Timeline.WHOLE, position, allowed);
    }

    private long[] timesFor(VertexNeed need, int position, long[] allowed) {
        Use use = need.use(topology.isPool(position));
        if (!availability.hasRoom(position, need.beneath(), false)) {
            return NEVER;
        }
        if (use.isWhole()) {
            return availability.nodesQualify(position) ? clear(position, allowed) : NEVER;
        }
        long[] times = passable(need, position, allowed);
        if (use == Use.AMOUNT) {
            times = below(topology.size(position), position, times);
        }
        boolean untouched = topology.isWithinNode(position) && !calendar.hasHoldsBeneath(position);
        return untouched ? times : narrow(need.with, 1, position, times);
    }

    private long[] clear(int position, long[] allowed) {
        long[] times = below(1, position, allowed);
        if (calendar.hasShadowedHoldsBeneath(position)) {
            int end = topology.end(position);
            for (int child = position + 1; child < end && times.length > 0; child = topology.end(child)) {
                times = topology.isSparedRoot(child) ? times : clear(child, times);
            }
        }
        return times;
    }

    /** Returns those of the start times from which the position's own load stays under {@code load}. */
    private long[] below(long load, int position, long[] times) {
        long[] steps = calendar.timeline(position);
        if (steps == null || times.length == 0) {
            return times;
        }
        if (times != lastTimes || load != lastLoad || !Arrays.equals(steps, lastSteps)) {
            lastResult = without(times, steps, load);
            lastTimes = times;
            lastSteps = steps;
            lastLoad = load;
        }
        return lastResult;
    }

    private long[] without(long[] times, long[] steps, long load) {
        if (scratch.length < times.length + steps.length) {
            scratch = new long[2 * (times.length + steps.length)];
        }
        int length = 0;
        int step = 0;
        for (int i = 0; i < times.length; i += 2) {
            long from = times[i];
            long to = times[i + 1];
            // A step that is too high rules out the starts from one duration before it until its end.
            for (; from < to && step + 2 < steps.length && steps[step] - duration + 1 < to; step += 2) {
                if (steps[step + 1] >= load && steps[step + 2] > from) {
                    if (steps[step] - duration + 1 > from) {
                        scratch[length++] = from;
                        scratch[length++] = steps[step] - duration + 1;
                    }
                    from = steps[step + 2];
                    if (from >= to) {
                        break;
                    }
                }
            }
            if (from < to) {
                scratch[length++] = from;
                scratch[length++] = to;
            }
        }
        return Arrays.copyOf(scratch, length);
    }
}
