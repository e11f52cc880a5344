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
    private final List<NodeSpan> closures = new ArrayList<>();
    private final Gaps gaps;

    /** Whether the closures are on the overlay's sheets. Many plans never need that. */
    private boolean isWritten;

    private int lossesNow;

    public Plan(Calendar calendar) {
        this.calendar = calendar;
        runs = new Runs(calendar.runs());
        gaps = new Gaps(runs.count());
        clear();
    }

    public Calendar calendar() {
        return calendar;
    }

    /** Returns a number that stays the same while no node that has room at present is closed or booked. */
    public int lossesNow() {
        return lossesNow;
    }

    public Gaps gaps() {
        return gaps;
    }

    public int closureCount() {
        return closures.size();
    }

    /** Clears the bits of the nodes that the closures after the first so many close in a half-open interval. */
    public void clearClosed(int known, long start, long end, long[] open) {
        for (int i = known; i < closures.size(); i++) {
            NodeSpan closure = closures.get(i);
            for (int at = 0; closure.start < end && closure.end > start && at < closure.words.length; at++) {
                open[closure.firstWord + at] &= ~closure.words[at];
            }
        }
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
            int firstWord = Math.max(0, nodes.nextSetBit(0)) / Long.SIZE;
            long[] words = nodes.toLongArray();
            NodeSpan closure = new NodeSpan(
                    from, end, firstWord, firstWord == 0 ? words : Arrays.copyOfRange(words, firstWord, words.length));
            gaps.close(closure);
            closures.add(closure);
            lossesNow += nodes.intersects(runs.withRoom()) ? 1 : 0;
            if (isWritten) {
                write(closure);
            }
        }
    }

    private void write(NodeSpan closure) {
        long[] nodes = new long[closure.firstWord + closure.words.length];
        closure.addTo(nodes, 0);
        int limit = Math.min(runs.count(), nodes.length * Long.SIZE);
        Sheet.Edit edit = null;
        for (int first = Bits.next(nodes, 0, limit), words = 0, next;
                first < limit;
                first = Bits.next(nodes, next, limit)) {
            if (edit == null || words != runs.kind(first).words) {
                words = runs.kind(first).words;
                edit = new Sheet.Edit(
                        Arrays.copyOf(new long[] {1}, words), words, calendar.now(), closure.start, closure.end, 1);
            }
            next = Bits.nextClear(nodes, first, Math.min(limit, runs.endOfRun(first)));
            runs.edit(first, next, edit, false);
        }
    }

    /** Returns the nodes that are up and not closed in a half-open interval; {@code withRoom}, if a core is free then. */
    public BitSet open(long start, long end, boolean withRoom) {
        boolean startsNow = start == calendar.now();
        BitSet open = (BitSet)
                (withRoom && startsNow ? runs.withRoom() : calendar.down().nodesUp()).clone();
        long[] unclosed = Bits.none(runs.count());
        gaps.findOpen(start, end, unclosed);
        open.and(BitSet.valueOf(unclosed));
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
                LongStream.of(calendar.now()), closures.stream().mapToLong(closure -> closure.end));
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
        gaps.clear();
        isWritten = false;
    }
}
