package dev.allot.match.when;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Gaps;
import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.NodeSpan;
import dev.allot.calendar.Plan;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.match.need.NodeFilter;
import dev.allot.notation.Durations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for {@link StartTimes} on a plan, which tests 64 nodes at once.
 *
 * <p>The idea: take a calendar without reservations, and a request for which it does not matter how much room a node has. A
 * node then serves from its opening on, wherever a gap holds the window. So the {@link Openings} and the {@link Gaps} are two masks, and
 * no sheet is read until a start is found. The invariant: the count is of the nodes in both, at the start last looked at.
 */
public final class MaskedOpenings implements NodeStarts {
    private final Plan plan;
    private final Gaps gaps;
    private final Runs runs;
    private final Gauges<?> gauges;
    private final Openings openings;
    private final NodeFilter allowed;
    private final long total;
    private final int nodes;
    private final long duration;

    private long time;
    private long nextChange;
    private int count;

    // The nodes that have had their opening, which are those before an index of an order.
    private final long[] opened;
    private Openings.@Nullable Order order;
    private int nextRun;

    // The allowed nodes whose gap holds the window, as of so many closures; and the next to begin and to end.
    private final long[] inGap;
    private int closures = -1;
    private int nextToBegin;
    private int nextToEnd;

    /** Looks for so much in all from at least so many nodes. */
    public MaskedOpenings(
            Plan plan, Gauges<?> gauges, Openings openings, NodeFilter allowed, long total, int nodes, long duration) {
        this.gauges = gauges;
        this.openings = openings;
        this.allowed = allowed;
        this.total = total;
        this.nodes = nodes;
        this.duration = duration;
        this.plan = plan;
        gaps = plan.gaps();
        runs = plan.calendar().runs();
        opened = Bits.none(runs.count());
        inGap = Bits.none(runs.count());
    }

    @Override
    public long firstFrom(long start, long until) {
        Openings.Order current = openings.order(gauges);
        long last = Math.min(until, Durations.END_OF_TIME - 1);
        long first = Math.max(Math.max(start, time), current.firstWith(nodes));
        if (first <= last) {
            renew(current, first);
        }
        for (nextChange = first; nextChange <= last; ) {
            moveTo(nextChange, current);
            if (count >= nodes && (total <= count || offered() >= total)) {
                return time;
            }
        }
        return Sheet.NEVER;
    }

    /** Makes up for the jobs and closures that have been added. */
    private void renew(Openings.Order current, long start) {
        if (!current.equals(order)) {
            order = current;
            nextRun = 0;
            count = 0;
            Arrays.fill(opened, 0);
        }
        if (closures != plan.closureCount()) {
            if (closures < 0) {
                time = start;
                gaps.findOpen(time, time + duration, inGap);
            } else {
                plan.clearClosed(closures, time, time + duration, inGap);
            }
            closures = plan.closureCount();
            nextToBegin = gaps.byStart.from(time + 1);
            nextToEnd = gaps.byEnd.from(time + duration);
            count = 0;
            for (int word = 0; word < inGap.length; word++) {
                inGap[word] &= allowed.word(word);
                count += Long.bitCount(inGap[word] & opened[word]);
            }
        }
    }

    /** Gaps end first, since a node's next may begin at the same time. Those that are too short change nothing. */
    private void moveTo(long start, Openings.Order current) {
        time = start;
        for (; gaps.byEnd.time(nextToEnd) < start + duration; nextToEnd++) {
            NodeSpan gap = gaps.byEnd.gap(nextToEnd);
            if (gap.start + duration <= gap.end) {
                set(gap, false);
            }
        }
        for (; gaps.byStart.time(nextToBegin) <= start; nextToBegin++) {
            NodeSpan gap = gaps.byStart.gap(nextToBegin);
            if (start + duration <= gap.end) {
                set(gap, true);
            }
        }
        for (; current.time(nextRun) <= start; nextRun++) {
            int first = current.first(nextRun);
            int end = current.end(nextRun);
            Bits.set(opened, first, end);
            count += Bits.count(inGap, first, end);
        }
        nextChange = Math.min(gaps.byStart.time(nextToBegin), current.time(nextRun));
    }

    private void set(NodeSpan gap, boolean isIn) {
        int changed = 0;
        for (int i = 0, word = gap.firstWord; i < gap.words.length; i++, word++) {
            long bits = gap.words[i] & (isIn ? allowed.word(word) : inGap[word]);
            inGap[word] ^= bits;
            changed += Long.bitCount(bits & opened[word]);
        }
        count += isIn ? changed : -changed;
    }

    private long[] giving() {
        long[] giving = inGap.clone();
        for (int word = 0; word < giving.length; word++) {
            giving[word] &= opened[word];
        }
        return giving;
    }

    private long offered() {
        long[] giving = giving();
        long offered = 0;
        for (int first = Bits.next(giving, 0, runs.count()), end;
                first < runs.count();
                first = Bits.next(giving, end, runs.count())) {
            end = runs.endOfKind(first);
            offered += Bits.count(giving, first, end)
                    * gauges.gauge(runs.kind(first)).most();
        }
        return offered;
    }

    @Override
    public long nextChange() {
        return nextChange;
    }

    @Override
    public void forEachGiver(Givers givers) {
        long[] giving = giving();
        boolean isAllOrNothing = gauges.isAllOrNothing();
        int endOfLike = 0;
        long each = 0;
        for (int first = Bits.next(giving, 0, runs.count()), end;
                first < runs.count();
                first = Bits.next(giving, end, runs.count())) {
            if (first >= endOfLike) {
                Gauge gauge = gauges.gauge(runs.kind(first));
                endOfLike = isAllOrNothing ? runs.endOfKind(first) : runs.endOfRun(first);
                each = isAllOrNothing ? gauge.most() : gauge.count(runs.sheet(first), time, time + duration);
            }
            end = Bits.nextClear(giving, first, endOfLike);
            givers.give(first, end, each);
        }
    }
}
