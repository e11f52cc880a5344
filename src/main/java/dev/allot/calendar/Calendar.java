package dev.allot.calendar;

import dev.allot.graph.index.Topology;
import dev.allot.notation.Durations;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Who holds what, when.
 *
 * <p>The idea: a hold is written on its top position only, so booking a node costs the same as booking a core.
 * Whoever descends the tree meets the exclusive holds above a position on the way; the holds beneath are counted for
 * each subtree, so that an untouched one is cleared at a glance. A hold on a vertex with several parents is written
 * on each of its positions.
 *
 * <p>Where nodes are self-contained, the exclusive holds within them are kept in {@link NodeSheets}; every other hold
 * is kept in a {@link Timeline}.
 */
public final class Calendar {
    private final Topology topology;
    private final int types;
    private final long[] @Nullable [] timelines;
    private final @Nullable NodeSheets sheets;

    /** By row. Within a node that has a sheet, these count only the holds that are not on the sheet. */
    private final int[] holdsBeneath;

    private final int[] shadowedHoldsBeneath;
    private final long[] heldNow;
    private final Agenda bookings = new Agenda();
    private final ChangeLog changes = new ChangeLog();
    private final ChangeLog freedNodes = new ChangeLog();
    private @Nullable Observer observer;
    private long now;
    private long starts;
    private long era = 1;
    private int reservations;
    private @Nullable List<Booking> reserved;
    private int sharedHolds;
    private int wholeHoldsAboveNodes;

    /** Hears what is held. */
    public interface Observer {
        /** A holding begins (+1) or ceases (-1) to be held at the present time. */
        void heldNow(Holding holding, int sign);

        /** A holding was granted, for now or for later. */
        void placed(Holding holding);
    }

    public Calendar(Topology topology, long now) {
        this.topology = topology;
        this.now = now;
        types = topology.graph().typeCount();
        timelines = new long[topology.count()][];
        sheets = topology.nodes().areSelfContained() ? new NodeSheets(topology) : null;
        holdsBeneath = new int[topology.rowCount()];
        shadowedHoldsBeneath = new int[topology.rowCount()];
        heldNow = new long[topology.rowCount() * types];
    }

    /** Sets the observer, which first hears of all that is held now. */
    public void observe(@Nullable Observer newObserver) {
        observer = newObserver;
        for (Booking booking : bookings()) {
            if (newObserver != null && booking.running) {
                newObserver.heldNow(booking.runs(), 1);
            }
        }
    }

    public long now() {
        return now;
    }

    /** Returns how many grants have begun at once. */
    public long starts() {
        return starts;
    }

    public void setStarts(long count) {
        starts = count;
    }

    /** Returns when a booking next starts or ends; the end of time if none does. */
    public long nextChange() {
        return bookings.isEmpty() ? Durations.END_OF_TIME : bookings.first().nextChange();
    }

    /** Returns a positive number that stays the same for as long as bookings are only added. */
    public long era() {
        return era;
    }

    public ChangeLog changes() {
        return changes;
    }

    /** Returns a shorter log, of just the nodes with sheets in which something was freed, by their numbers. */
    public ChangeLog freedNodes() {
        return freedNodes;
    }

    /** Returns the running and reserved bookings, in no particular order. */
    public List<Booking> bookings() {
        return bookings.all();
    }

    /** Returns the bookings that start later than now, soonest first. It is the same list until they change. */
    public List<Booking> reserved() {
        if (reserved == null) {
            reserved = reservations == 0
                    ? List.of()
                    : bookings().stream()
                            .filter(booking -> !booking.running)
                            .sorted(Comparator.comparingLong(Booking::start))
                            .toList();
        }
        return reserved;
    }

    /** Returns whether any booking starts later than now. If none does, what is free now stays free. */
    public boolean hasReservations() {
        return reservations > 0;
    }

    /** Returns whether any vertex that is no pool is ever held shared. */
    public boolean hasSharedHolds() {
        return sharedHolds > 0;
    }

    /** Returns whether any vertex above a node is ever held exclusively. */
    public boolean hasHoldsAboveNodes() {
        return wholeHoldsAboveNodes > 0;
    }

    /** Returns whether a vertex above this position is held exclusively at any time in a half-open interval. */
    public boolean isHeldAboveNode(int node, long start, long end) {
        for (int at = node; wholeHoldsAboveNodes > 0 && at > Topology.ROOT; ) {
            at = topology.parent(at);
            if (Timeline.peak(timelines[at], start, end) >= Timeline.WHOLE) {
                return true;
            }
        }
        return false;
    }

    /** Returns the nodes' sheets, or null if the nodes are not self-contained. */
    public @Nullable NodeSheets sheets() {
        return sheets;
    }

    /** Enters a new grant that ends after now. The caller has made sure that it fits. */
    public void place(Booking booking) {
        book(booking);
        starts += booking.running ? 1 : 0;
        if (observer != null) {
            observer.placed(booking.runs());
        }
    }

    /** Enters a booking that was granted before, and has since been changed or moved. */
    public void book(Booking booking) {
        write(booking, 1);
        booking.running = booking.start() <= now;
        bookings.add(booking);
        if (booking.running) {
            countNow(booking.runs(), 1);
        } else {
            countReservations(1);
        }
    }

    public void release(Booking booking) {
        era++;
        bookings.remove(booking);
        write(booking, -1);
        if (booking.running) {
            countNow(booking.runs(), -1);
        } else {
            countReservations(-1);
        }
    }

    /** Moves the clock forward, reporting in order of time each booking that starts or ends on the way. */
    public void advanceTo(long time, Consumer<Booking> started, Consumer<Booking> ended) {
        while (!bookings.isEmpty() && bookings.first().nextChange() <= time) {
            Booking booking = bookings.first();
            if (booking.running) {
                release(booking);
                ended.accept(booking);
            } else {
                bookings.remove(booking);
                booking.running = true;
                bookings.add(booking);
                countReservations(-1);
                countNow(booking.runs(), 1);
                started.accept(booking);
            }
        }
        now = time;
    }

    /** Returns the holds on the position itself that are on no sheet. The array must not be changed. */
    public long @Nullable [] timeline(int position) {
        return timelines[position];
    }

    /** Returns the highest load on the position in a half-open interval. A hold above it may or may not show. */
    public long peak(int position, long start, long end) {
        return sheets != null && topology.isWithinNode(position) && sheets.isHeld(position, start, end)
                ? Timeline.WHOLE
                : Timeline.peak(timelines[position], start, end);
    }

    /** Returns whether anything beneath the position is held at any time. */
    public boolean hasHoldsBeneath(int position) {
        int row = topology.row(position);
        return row >= 0 && holdsBeneath[row] > 0;
    }

    /** Returns whether anything that an exclusive hold on the position would hold is held at any time. */
    public boolean hasShadowedHoldsBeneath(int position) {
        int row = topology.row(position);
        return row >= 0 && shadowedHoldsBeneath[row] > 0;
    }

    /** Returns whether the position and all it shadows are unheld throughout a half-open interval. */
    public boolean isClear(int position, long start, long end) {
        if (sheets != null && topology.isWithinNode(position)) {
            return !sheets.isAnyHeld(position, start, end) && isClearOffSheet(position, start, end);
        }
        return isClearOffSheet(position, start, end);
    }

    /** Is {@link #isClear}, but for the sheet of a node that the position is or lies in. */
    public boolean isClearOffSheet(int position, long start, long end) {
        if (Timeline.peak(timelines[position], start, end) > 0) {
            return false;
        }
        if (hasShadowedHoldsBeneath(position)) {
            for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
                if (!topology.isSparedRoot(child)
                        && !(topology.isNode(child)
                                ? isClear(child, start, end)
                                : isClearOffSheet(child, start, end))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns whether a holding without runs could be booked for a half-open interval beside the others. */
    public boolean admits(Holding holding, long start, long end) {
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            long room = holding.use(item) == Use.AMOUNT
                    ? topology.size(position) - holding.amount(item)
                    : Timeline.WHOLE - 1;
            boolean fits =
                    holding.use(item).isWhole() ? isClear(position, start, end) : peak(position, start, end) <= room;
            for (int at = position;
                    fits && at > Topology.ROOT && !topology.isSparedRoot(at);
                    at = topology.parent(at)) {
                fits = peak(topology.parent(at), start, end) < Timeline.WHOLE;
            }
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    /** Returns the first time from now at which a holding without runs could be booked for so long. */
    public long firstAdmission(Holding holding, long duration) {
        return LongStream.concat(LongStream.of(now), bookings().stream().mapToLong(Booking::end))
                .sorted()
                .filter(start -> admits(holding, start, start + duration))
                .findFirst()
                .orElseThrow();
    }

    /** Returns no less than the amount of a type that is free beneath a position now, holds above it aside. */
    public long freeNow(int position, int type) {
        long total = topology.totals().beneath(position, type);
        return total == 0 ? 0 : total - heldNow[topology.row(position) * types + type];
    }

    private void countReservations(int change) {
        reservations += change;
        reserved = null;
    }

    private void write(Booking booking, int sign) {
        Holding holding = booking.runs();
        long[] before = null;
        long[] after = null;
        long lastLoad = 0;
        int alike = 1;
        int flippedUntil = 0;
        for (int item = 0; item < holding.size(); item++) {
            if (holding.isCovered(item)) {
                continue;
            }
            int position = holding.position(item);
            Use use = holding.use(item);
            if (sheets != null && use.isWhole() && topology.isWithinNode(position)) {
                if (position >= flippedUntil) {
                    flippedUntil = sheets.flip(holding, item, now, booking.start(), booking.end());
                    countHolds(topology.nodeOf(position), sign);
                }
                continue;
            }
            sharedHolds += use == Use.SHARED ? sign : 0;
            wholeHoldsAboveNodes += use.isWhole() && topology.hasNodeBeneath(position) ? sign : 0;
            long load = sign * (use.isWhole() ? Timeline.WHOLE : use == Use.AMOUNT ? holding.amount(item) : 1);
            if (load != lastLoad || timelines[position] != before) {
                before = timelines[position];
                after = Timeline.plus(before, booking.start(), booking.end(), load);
                lastLoad = load;
            }
            timelines[position] = after;
            if (!isLikeNext(holding, item)) {
                countHolds(position, sign * alike);
                alike = 0;
            }
            alike++;
            if (!topology.isTree()) {
                topology.forEachMirror(position, use.isWhole(), twin -> {
                    timelines[twin] = Timeline.plus(timelines[twin], booking.start(), booking.end(), load);
                    countHolds(twin, sign);
                });
            }
        }
    }

    /** A job's cores come in runs of sibling leaves, which are counted on their ancestors all at once. */
    private boolean isLikeNext(Holding holding, int item) {
        if (item + 1 == holding.size()) {
            return false;
        }
        int position = holding.position(item);
        int next = holding.position(item + 1);
        return topology.parent(next) == topology.parent(position)
                && topology.type(next) == topology.type(position)
                && topology.row(next) < 0
                && topology.row(position) < 0
                && holding.use(item + 1) == holding.use(item)
                && !holding.isCovered(item + 1);
    }

    private void countHolds(int position, int change) {
        boolean shadowed = true;
        for (int at = position; at != Topology.TOP; at = topology.parent(at)) {
            shadowed &= !topology.isSparedRoot(at);
            int row = topology.row(topology.parent(at));
            holdsBeneath[row] += change;
            if (shadowed) {
                shadowedHoldsBeneath[row] += change;
            }
        }
    }

    private void countNow(Holding holding, int sign) {
        long amount = 0;
        int lastFreed = -1;
        for (int item = 0; item < holding.size(); item++) {
            if (holding.isCovered(item)) {
                continue;
            }
            int position = holding.position(item);
            Use use = holding.use(item);
            changes.add(position, holding.length(item), sign < 0);
            if (sign < 0 && sheets != null && topology.isWithinNode(position)) {
                int number = topology.nodes().around(position);
                if (number != lastFreed) {
                    freedNodes.add(number, 1, true);
                }
                lastFreed = number;
            }
            if (!topology.isTree()) {
                // Routes would count one vertex twice, so the free amounts stay at their totals.
                topology.forEachMirror(position, use.isWhole(), twin -> changes.add(twin, 1, sign < 0));
            } else if (use != Use.SHARED) {
                amount += holding.amount(item);
                if (isLikeNext(holding, item)) {
                    continue;
                }
                addAbove(position, topology.type(position), sign * amount);
                amount = 0;
                for (int type = 0; use.isWhole() && topology.row(position) >= 0 && type < types; type++) {
                    addAbove(position, type, sign * topology.totals().shadowedBy(position, type));
                }
            }
        }
        if (observer != null) {
            observer.heldNow(holding, sign);
        }
    }

    private void addAbove(int position, int type, long amount) {
        for (int at = topology.parent(position); amount != 0 && at >= 0; at = topology.parent(at)) {
            heldNow[topology.row(at) * types + type] += amount;
        }
    }
}
