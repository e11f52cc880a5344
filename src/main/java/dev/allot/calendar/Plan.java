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

    /** Whether the closures are on the overlay's sheets. Many plans never need that. */
    private boolean isWritten;

    private int lossesNow;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Closed(long[] nodes, int firstWord, long from, long to) {}

    public Plan(Calendar calendar) {
        this.calendar = calendar;
        runs = new Runs(calendar.runs());
        clear();
    }

    public Calendar calendar() {
        return calendar;
    }

    /** Returns a number that stays the same while no node that has room at present is closed or booked. */
    public int lossesNow() {
        return lossesNow;
    }

    public int closureCount() {
        return closures.size();
    }

    /** Returns the calendar's nodes with the closures, which show as holds on a node's own position. */
    public Runs runs() {
        for (int i = 0; !isWritten && i < closures.size(); i++) {
            write(closures.get(i));
        }
        isWritten = true;
        return runs;
    }

    /** Closes some nodes for a half-open interval. */
    public void close(BitSet nodes, long from, long to) {
        long end = Math.min(to, Durations.END_OF_TIME);
        if (end > Math.max(from, calendar.now())) {
            Closed closure = new Closed(nodes.toLongArray(), Math.max(0, nodes.nextSetBit(0)) / Long.SIZE, from, end);
            closures.add(closure);
            lossesNow += nodes.intersects(runs.withRoom()) ? 1 : 0;
            if (isWritten) {
                write(closure);
            }
        }
    }

    private void write(Closed closure) {
        int limit = Math.min(runs.count(), closure.nodes.length * Long.SIZE);
        Sheet.Edit edit = null;
        for (int first = Bits.next(closure.nodes, 0, limit), words = 0, next;
                first < limit;
                first = Bits.next(closure.nodes, next, limit)) {
            if (edit == null || words != runs.kind(first).words) {
                words = runs.kind(first).words;
                edit = new Sheet.Edit(
                        Arrays.copyOf(new long[] {1}, words), words, calendar.now(), closure.from, closure.to, 1);
            }
            next = Bits.nextClear(closure.nodes, first, Math.min(limit, runs.endOfRun(first)));
            runs.edit(first, next, edit, false);
        }
    }

    /**
     * Sets the bits of the nodes that are closed in a half-open interval, and returns when the first of those closures ends.
     *
     * @param known the bits are set already for the closures that begin before this
     */
    public long closedIn(long start, long end, long known, long[] closed) {
        long reopens = Sheet.NEVER;
        for (int i = 0; i < closures.size(); i++) {
            Closed closure = closures.get(i);
            if (closure.from < end && closure.to > start) {
                reopens = Math.min(reopens, closure.to);
                long[] nodes = closure.nodes;
                for (int word = closure.from < known ? nodes.length : closure.firstWord; word < nodes.length; word++) {
                    closed[word] |= nodes[word];
                }
            }
        }
        return reopens;
    }

    /** Returns the nodes that are up and not closed in a half-open interval; {@code withRoom}, if a core is free then. */
    public BitSet open(long start, long end, boolean withRoom) {
        boolean startsNow = start == calendar.now();
        BitSet open = (BitSet)
                (withRoom && startsNow ? runs.withRoom() : calendar.down().nodesUp()).clone();
        long[] closed = Bits.none(runs.count());
        closedIn(start, end, Long.MIN_VALUE, closed);
        open.andNot(BitSet.valueOf(closed));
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
        lossesNow++;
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
        isWritten = false;
    }
}
