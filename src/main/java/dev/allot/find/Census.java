package dev.allot.find;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.emit.Emit;
import dev.allot.emit.write.HoldingListing;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The facts about each position that {@code find} can ask for. */
public record Census(Topology topology, ResourceGraph graph, Calendar calendar, Emit emit) {

    /** Returns whether the vertex is down, or every route to it leads through one that is. */
    public boolean isDown(int position) {
        return topology.openRoute(position, at -> !graph.isUp(topology.vertex(at))) < 0;
    }

    /** Returns the positions held by running jobs, or by reserved ones. */
    public BitSet held(boolean running) {
        BitSet held = new BitSet();
        for (Booking booking : calendar.bookings()) {
            if (booking.isRunning() == running) {
                booking.holding().addFootprintTo(held);
            }
        }
        return held;
    }

    /** Returns, by vertex, the most that some jobs ever hold at once of each pool that they hold in part only. */
    Map<Integer, Long> shares(Predicate<Booking> which) {
        Map<Integer, TreeMap<Long, Long>> changes = new HashMap<>();
        BitSet inFull = new BitSet();
        for (Booking booking : calendar.bookings().stream().filter(which).toList()) {
            Holding holding = booking.runs();
            for (int item = 0; item < holding.size(); item++) {
                int position = holding.position(item);
                if (holding.use(item) == Use.AMOUNT) {
                    TreeMap<Long, Long> byTime =
                            changes.computeIfAbsent(topology.vertex(position), unused -> new TreeMap<>());
                    byTime.merge(booking.start(), holding.amount(item), Long::sum);
                    byTime.merge(booking.end(), -holding.amount(item), Long::sum);
                } else if (holding.use(item).isWhole()) {
                    IntStream.range(position, topology.end(position))
                            .filter(inside -> topology.shadows(position, inside))
                            .forEach(inside -> inFull.set(topology.vertex(inside)));
                }
            }
        }

        Map<Integer, Long> peaks = new HashMap<>();
        changes.forEach((vertex, byTime) -> {
            long held = 0;
            for (long change : inFull.get(vertex) ? List.<Long>of() : byTime.values()) {
                held += change;
                peaks.merge(vertex, held, Math::max);
            }
        });
        return peaks;
    }

    Usage usage(long job) {
        return usage(booking -> booking.job() == job);
    }

    Usage usage(long job, boolean running) {
        return usage(booking -> booking.job() == job && booking.isRunning() == running);
    }

    Usage usage(Predicate<Booking> which) {
        Usage usage = new Usage(topology);
        for (Booking booking : calendar.bookings()) {
            if (which.test(booking)) {
                usage.add(new HoldingListing(booking.runs(), emit, List::of));
            }
        }
        return usage;
    }
}
