package dev.allot.calendar;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/** An overlay on the calendar in which whole nodes are closed for a time, whatever runs on them. It books nothing. */
public final class Plan {
    private final Calendar calendar;
    private final Runs runs;
    private final List<Closed> closures = new ArrayList<>();

    private record Closed(BitSet nodes, long from, long to) {}

    public Plan(Calendar calendar) {
        this.calendar = calendar;
        runs = new Runs(calendar.runs());
        clear();
    }

    /** Returns the calendar's nodes with the closures, which show as holds on a node's own position. */
    public Runs runs() {
        return runs;
    }

    /** Closes some nodes, whose set must not change, for a half-open interval. */
    public void close(BitSet nodes, long from, long to) {
        long end = Math.min(to, Durations.END_OF_TIME);
        if (end <= Math.max(from, calendar.now())) {
            return;
        }
        closures.add(new Closed(nodes, from, end));
        Sheet.Edit edit = null;
        for (int first = nodes.nextSetBit(0), last = 0, words = 0; first >= 0; ) {
            last = last > first ? last : nodes.nextClearBit(first);
            if (edit == null || words != runs.kind(first).words) {
                words = runs.kind(first).words;
                edit = new Sheet.Edit(Arrays.copyOf(new long[] {1}, words), words, calendar.now(), from, end, 1);
            }
            int next = Math.min(last, runs.endOfRun(first));
            runs.edit(first, next, edit, false);
            first = nodes.nextSetBit(next);
        }
    }

    /** Returns the nodes that are up and not closed in a half-open interval; {@code withRoom}, if a core is free then. */
    public BitSet open(long start, long end, boolean withRoom) {
        boolean startsNow = start == calendar.now();
        BitSet open = (BitSet)
                (withRoom && startsNow ? runs.withRoom() : calendar.down().nodesUp()).clone();
        for (Closed closure : closures) {
            if (closure.from < end && closure.to > start) {
                open.andNot(closure.nodes);
            }
        }
        for (int node = 0; withRoom && !startsNow && node < runs.count(); node = runs.endOfRun(node)) {
            if (runs.kind(node).freeCores(runs.held(node, start, end)) == 0) {
                open.clear(node, runs.endOfRun(node));
            }
        }
        return open;
    }

    /** Returns the present, and the times at which closures end. */
    public LongStream ends() {
        return LongStream.concat(
                LongStream.of(calendar.now()), closures.stream().mapToLong(Closed::to));
    }

    /** Hears of a booking that the calendar has gained. After any other change there, the plan must be cleared. */
    public void follow(Booking booking) {
        runs.edit(requireNonNull(booking.rows), calendar.now(), booking.start(), booking.end(), 1, true);
    }

    /** Begins again from the calendar as it stands. */
    public void clear() {
        if (calendar.hasReservations()) {
            runs.copy(calendar.runs());
        } else {
            runs.clear();
        }
        closures.clear();
    }
}
