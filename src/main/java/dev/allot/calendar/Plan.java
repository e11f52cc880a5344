package dev.allot.calendar;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/** An overlay on the calendar in which whole nodes are closed for a time, whatever runs on them. It books nothing. */
public final class Plan {
    private final Calendar calendar;
    private final Runs runs;

    /** In the order of their ends. */
    private final List<Closed> closures = new ArrayList<>();

    private final ClosedSpans spans;

    /** Whether the closures are on the overlay's sheets, and in the spans. Many plans never need that. */
    private boolean isWritten;

    private int lossesNow;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Closed(long[] nodes, int firstWord, long from, long to) {}

    public Plan(Calendar calendar) {
        this.calendar = calendar;
        runs = new Runs(calendar.runs());
        spans = new ClosedSpans(runs.count());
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
            closures.add(firstEndingAfter(end), closure);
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
            spans.add(first, next, closure.from, closure.to);
        }
    }

    private int firstEndingAfter(long time) {
        int low = 0;
        for (int high = closures.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (closures.get(middle).to > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Returns a start itself, or else the end of a closure before which a node of the {@link #runs} is not open for so long. */
    public long notOpenBefore(int node, long start, long duration) {
        return spans.notOpenBefore(node, start, duration);
    }

    /**
     * Clears the bits of those nodes that may be open for so long as a closure ends in a closed range of times, and tells each.
     *
     * @return the next such end for the other nodes, or {@link Sheet#NEVER}
     */
    public long reopen(long[] nodes, long from, long until, long duration, IntConsumer reopened) {
        for (int i = firstEndingAfter(from - 1); i < closures.size(); i++) {
            Closed closure = closures.get(i);
            for (int word = closure.firstWord; word < closure.nodes.length; word++) {
                long open = openAmong(nodes[word] & closure.nodes[word], word, closure.to, duration);
                if (open != 0 && closure.to > until) {
                    return closure.to;
                }
                nodes[word] ^= open;
                for (; open != 0; open &= open - 1) {
                    reopened.accept(word * Long.SIZE + Long.numberOfTrailingZeros(open));
                }
            }
        }
        return Sheet.NEVER;
    }

    private long openAmong(long bits, int word, long start, long duration) {
        long open = 0;
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            int node = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
            open |= spans.notOpenBefore(node, start, duration) == start ? 1L << node : 0;
        }
        return open;
    }

    /**
     * Sets the bits of the nodes that are closed in a half-open interval, and returns when the first of those closures ends.
     *
     * @param known the bits are set already for the closures that begin before this
     */
    public long closedIn(long start, long end, long known, long[] closed) {
        long reopens = Sheet.NEVER;
        for (int i = firstEndingAfter(start); i < closures.size(); i++) {
            Closed closure = closures.get(i);
            if (closure.from < end) {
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
        if (isWritten) {
            spans.clear();
        }
        isWritten = false;
    }
}
