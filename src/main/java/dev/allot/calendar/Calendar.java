package dev.allot.calendar;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Who holds what, when, and what is down.
 *
 * <p>What jobs hold in nodes is kept in {@link Runs}, with the reservations as an overlay on what runs; all else in {@link
 * VertexLoads}. If the nodes are not self-contained, that is everything, and the runs only count it. A count that belongs to no vertex is a {@link Pool}.
 */
public final class Calendar {
    private final Inventory inventory;
    private final Topology topology;
    private final boolean countsNodes;
    private final Runs runningRuns;
    private final Runs runs;
    private final VertexLoads loads;
    private final DownVertices down;
    private final List<Pool> pools = new ArrayList<>();
    private final Agenda running = new Agenda();
    private final Agenda reservations = new Agenda();
    private final ChangeLog changes = new ChangeLog();
    private final ChangeLog nodeChanges = new ChangeLog();
    private final HeldNow heldNow;
    private @Nullable Observer observer;
    private @Nullable List<Booking> reserved;
    private long now;
    private long starts;
    private long era = 1;
    private long runningEra = 1;

    /** Hears what is held. */
    public interface Observer {
        /** A holding begins (+1) or ceases (-1) to be held at the present time. */
        void heldNow(Holding holding, int sign);

        /** A holding was granted, for now or for later. */
        void placed(Holding holding);
    }

    /** Makes an empty calendar. The graph has the inventory's structure, and says what is down. */
    public Calendar(Inventory inventory, ResourceGraph graph, long now) {
        this.inventory = inventory;
        this.now = now;
        topology = inventory.topology();
        countsNodes = topology.nodes().areSelfContained();
        runningRuns = new Runs(inventory);
        runs = new Runs(runningRuns);
        loads = new VertexLoads(topology);
        down = new DownVertices(inventory);
        heldNow = new HeldNow(topology, changes);
        for (int number = 0; !topology.isTree() && number < inventory.count(); number++) {
            runningRuns.setKind(number, down.review(number), now);
        }
        for (int position = Topology.ROOT; position < topology.count(); position++) {
            if (!topology.isUp(graph, position)) {
                setDown(position, true);
            }
        }
    }

    /** Sets the observer, which first hears of all that is held now. */
    public void observe(@Nullable Observer newObserver) {
        observer = newObserver;
        for (Booking booking : running.all()) {
            if (newObserver != null) {
                newObserver.heldNow(booking.runs(), 1);
            }
        }
    }

    public Inventory inventory() {
        return inventory;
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
        return Math.min(running.nextChange(), reservations.nextChange());
    }

    /** Returns a positive number that stays the same for as long as bookings are only added. */
    public long era() {
        return era;
    }

    /** Does the same, but reservations may also come and go. */
    public long runningEra() {
        return runningEra;
    }

    /** Does the same for as long as no reservation is given up. */
    public long reservedEra() {
        return era - runningEra;
    }

    /** Returns the last start of a reservation before a time, or 0. */
    public long lastStartBefore(long time) {
        List<Booking> all = reserved();
        int low = 0;
        for (int high = all.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            low = all.get(middle).start() < time ? middle + 1 : low;
            high = all.get(middle).start() < time ? high : middle;
        }
        return low == 0 ? 0 : all.get(low - 1).start();
    }

    /** Returns whether a reservation starts before a time. */
    public boolean isReservedBefore(long time) {
        return reservations.nextChange() < time;
    }

    /** Brings {@link #changes} and {@link #freeNow} up to date with the bookings added. Until then they only show too much free. */
    public void prepareSearch() {
        heldNow.catchUp();
    }

    public ChangeLog changes() {
        return changes;
    }

    /** Returns a shorter log, of just the ranges of nodes in which what runs or what is down has changed, by their numbers. */
    public ChangeLog nodeChanges() {
        return nodeChanges;
    }

    /** Returns the running and reserved bookings, in no particular order. */
    public List<Booking> bookings() {
        List<Booking> all = new ArrayList<>(running.all());
        all.addAll(reservations.all());
        return all;
    }

    /** Returns the bookings that start later than now, soonest first. It is the same list until they change. */
    public List<Booking> reserved() {
        if (reserved == null) {
            reserved = reservations.isEmpty()
                    ? List.of()
                    : reservations.all().stream()
                            .sorted(Comparator.comparingLong(Booking::start))
                            .toList();
        }
        return reserved;
    }

    /** Returns whether any booking starts later than now. If none does, what is free now stays free. */
    public boolean hasReservations() {
        return !reservations.isEmpty();
    }

    /** Returns whether any vertex that is no pool is ever held shared. */
    public boolean hasSharedHolds() {
        return loads.hasSharedHolds();
    }

    /** Returns whether the nodes are self-contained, so that {@link #runs} tells which of their parts are held. */
    public boolean countsNodes() {
        return countsNodes;
    }

    /** Returns the nodes with all that runs or is reserved on them. */
    public Runs runs() {
        return runs;
    }

    public DownVertices down() {
        return down;
    }

    /** Adds a count of interchangeable units that belong to no vertex. */
    public Pool addPool(int capacity) {
        Pool pool = new Pool(capacity);
        pool.advanceTo(now);
        pools.add(pool);
        return pool;
    }

    public void removePool(Pool pool) {
        pools.remove(pool);
    }

    /** Marks one position up or down. Jobs keep what they hold. */
    public void setDown(int position, boolean isDown) {
        down.set(position, isDown);
        changes.add(position, 1, !isDown);
        era++;
        runningEra++;
        NodeIndex nodes = topology.nodes();
        int first = nodes.before(topology.isWithinNode(position) ? topology.nodeOf(position) : position);
        int end = nodes.before(topology.end(position));
        for (int number = first; number < end; number++) {
            runningRuns.setKind(number, down.review(number), now);
        }
        nodeChanges.add(first, end - first, true);
    }

    /** Lets jobs have at most so much of a pool outside the nodes, and returns whether that is more than before. They keep what they hold. */
    public boolean setCap(int pool, long most) {
        changes.add(pool, 1, true);
        era++;
        runningEra++;
        long withheld = topology.size(pool) - most;
        return loads.withhold(pool, withheld, now) > withheld;
    }

    /** Returns the positions of the pools that have a cap, in order. */
    public IntStream capped() {
        return loads.capped();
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
        if (booking.rows == null) {
            booking.rows = NodeRows.of(booking.runs(), inventory);
        }
        booking.running = booking.start() <= now;
        (booking.running ? running : reservations).add(booking);
        write(booking, 1);
    }

    public void release(Booking booking) {
        era++;
        runningEra += booking.running ? 1 : 0;
        (booking.running ? running : reservations).remove(booking);
        write(booking, -1);
    }

    /** Releases every booking that starts later than now, in one step for all that they hold in nodes. */
    public void dropReservations() {
        for (Booking booking : reservations.all()) {
            writeOffSheets(booking, -1);
        }
        era++;
        reservations.clear();
        reservationsChanged();
    }

    /** Moves the clock forward, reporting in order of time each booking that starts or ends on the way. */
    public void advanceTo(long time, Consumer<Booking> started, Consumer<Booking> ended) {
        while (nextChange() <= time) {
            if (running.nextChange() <= reservations.nextChange()) {
                Booking booking = running.first();
                release(booking);
                ended.accept(booking);
            } else {
                Booking booking = reservations.first();
                now = booking.start();
                reservations.remove(booking);
                booking.running = true;
                running.add(booking);
                writeRunning(booking, 1);
                // A search may have met it as a reservation.
                heldNow.catchUp();
                reservationsChanged();
                started.accept(booking);
            }
        }
        now = time;
        for (int i = 0; i < pools.size(); i++) {
            pools.get(i).advanceTo(time);
        }
    }

    private void write(Booking booking, int sign) {
        writeOffSheets(booking, sign);
        if (booking.running) {
            writeRunning(booking, sign);
        }
        if (hasReservations()) {
            runs.edit(requireNonNull(booking.rows), now, booking.start(), booking.end(), sign, booking.running);
        }
        if (!booking.running) {
            reservationsChanged();
        }
    }

    private void writeOffSheets(Booking booking, int sign) {
        if (!requireNonNull(booking.rows).isAll()) {
            loads.write(booking, now, sign);
        }
    }

    private void writeRunning(Booking booking, int sign) {
        NodeRows rows = requireNonNull(booking.rows);
        runningRuns.edit(rows, now, booking.start(), booking.end(), sign, false);
        for (int range = 0; range < rows.size(); range++) {
            nodeChanges.add(rows.first(range), rows.end(range) - rows.first(range), sign < 0);
        }
        if (sign > 0) {
            heldNow.add(booking);
        } else {
            heldNow.remove(booking);
        }
        if (observer != null) {
            observer.heldNow(booking.runs(), sign);
        }
    }

    private void reservationsChanged() {
        reserved = null;
        if (!hasReservations()) {
            runs.clear();
        }
    }

    /** Returns the holds on the position itself that are on no node's sheet, in a single column. */
    public Sheet ownSheet(int position) {
        return loads.sheet(position);
    }

    /** Returns the highest load on the position in a half-open interval. A hold above it may or may not show. */
    public long peak(int position, long start, long end) {
        long load = loads.sheet(position).peak(0, start, end);
        if (!countsNodes || !topology.isWithinNode(position)) {
            return load;
        }
        int number = topology.nodes().around(position);
        int offset = position - topology.nodes().position(number);
        Sheet sheet = runs.sheet(number);
        if ((sheet.peak(offset >>> 6, start, end) & (1L << offset)) != 0) {
            return Sheet.WHOLE;
        }
        return topology.isPool(position) ? load + sheet.peak(runs.kind(number).columnOf(offset), start, end) : load;
    }

    /** Returns whether anything beneath the position that is on no node's sheet is held at any time. */
    public boolean hasHoldsOffSheetBeneath(int position) {
        return loads.hasHoldsBeneath(position);
    }

    /** Returns false only if nothing is ever held that an exclusive hold on a position above the sheets would hold. */
    public boolean mayHaveShadowedHolds(int position) {
        if (loads.hasShadowedHoldsBeneath(position)) {
            return true;
        }
        int first = topology.nodes().before(position);
        return countsNodes
                && topology.hasNodeBeneath(position)
                && !(runs.sheet(first).isIdle()
                        && runs.endOfRun(first) >= topology.nodes().before(topology.end(position)));
    }

    /** Returns whether the position and all it shadows are unheld throughout a half-open interval. */
    public boolean isClear(int position, long start, long end) {
        if (countsNodes && topology.isWithinNode(position)) {
            int number = topology.nodes().around(position);
            int offset = position - topology.nodes().position(number);
            if (!runs.sheet(number).isIdle() && !runs.kind(number).isClear(offset, runs.held(number, start, end))) {
                return false;
            }
        }
        return isClearOffSheet(position, start, end);
    }

    /** Is {@link #isClear}, but for the sheet of a node that the position is or lies in. */
    public boolean isClearOffSheet(int position, long start, long end) {
        if (loads.sheet(position).peak(0, start, end) > 0) {
            return false;
        }
        int last = mayHaveShadowedHolds(position) ? topology.end(position) : 0;
        for (int child = position + 1; child < last; child = topology.end(child)) {
            if (!topology.isSparedRoot(child)
                    && !(topology.isNode(child) ? isClear(child, start, end) : isClearOffSheet(child, start, end))) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether a holding without runs could be booked for a half-open interval beside the others. */
    public boolean admits(Holding holding, long start, long end) {
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            long room =
                    holding.use(item) == Use.AMOUNT ? topology.size(position) - holding.amount(item) : Sheet.WHOLE - 1;
            boolean fits =
                    holding.use(item).isWhole() ? isClear(position, start, end) : peak(position, start, end) <= room;
            for (int at = position;
                    fits && at > Topology.ROOT && !topology.isSparedRoot(at);
                    at = topology.parent(at)) {
                fits = peak(topology.parent(at), start, end) < Sheet.WHOLE;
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
        return heldNow.free(position, type);
    }
}
