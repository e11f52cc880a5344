package dev.allot.queue.choice;

import dev.allot.inventory.Inventory;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.machine.Blocks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers nodes in the tightest block of the size that a job calls for, and there in as few and as tight smaller ones as it can. */
final class BlockChoice {
    private final Blocks blocks;
    private final Inventory machine;

    /** What is offered in one block of some level. */
    private static final class Room {
        private final int index;
        private final List<Offer> offers = new ArrayList<>();
        private long nodes;
        private long tasks;
        private long lightest = Long.MAX_VALUE;

        Room(int index) {
            this.index = index;
        }
    }

    BlockChoice(Blocks blocks, Inventory machine) {
        this.blocks = blocks;
        this.machine = machine;
    }

    /** Returns the tasks given to each node; null if no block has enough. */
    @Nullable
    List<Offer> choose(List<Offer> offers, TaskRequest request) {
        long most = machine.builds().stream()
                .mapToLong(request::offerWhenIdle)
                .max()
                .orElse(0);
        long nodes = Math.max(request.minNodes(), (request.tasks() + most - 1) / Math.max(1, most));
        int level = blocks.levelFor(nodes);
        List<Room> lowest = new ArrayList<>();
        for (BitSet block : blocks.all()) {
            Room room = new Room(lowest.size());
            offers.forEach(offer -> offer.addPartsOn(block, room.offers));
            room.offers.sort(Comparator.comparingLong(this::weightOf));
            room.offers.forEach(offer -> add(room, offer.nodes(), offer.total(), weightOf(offer)));
            lowest.add(room);
        }
        List<Room> candidates = joined(lowest, level);
        candidates.sort(Comparator.<Room>comparingLong(room -> room.lightest)
                .thenComparingLong(room -> room.nodes)
                .thenComparingInt(room -> -room.index));
        for (Room candidate : candidates) {
            Gathering gathering = new Gathering(request);
            if (gathering.isMetBy(candidate.nodes, candidate.tasks)) {
                gather(
                        within(lowest, candidate, level),
                        blocks.levelBeneath(nodes),
                        blocks.mostSpanned(nodes),
                        gathering);
            }
            if (gathering.isDone()) {
                return gathering.chosen;
            }
        }
        return null;
    }

    private static void gather(List<Room> lowest, int level, long mostSpanned, Gathering gathering) {
        List<Room> spannable = joined(lowest, level);
        for (int spanned = 0; spanned < mostSpanned && !spannable.isEmpty() && !gathering.isOver(); spanned++) {
            List<Room> inside = within(lowest, takeBest(spannable, gathering), level);
            while (!inside.isEmpty() && !gathering.isOver()) {
                takeBest(inside, gathering).offers.forEach(gathering::take);
            }
        }
    }

    /** The best is the tightest that is enough, or else the largest; of like ones, the last. */
    private static Room takeBest(List<Room> rooms, Gathering gathering) {
        Room best = rooms.get(0);
        for (Room room : rooms) {
            boolean fits = gathering.isMetBy(room.nodes, room.tasks);
            boolean bestFits = gathering.isMetBy(best.nodes, best.tasks);
            boolean isBetter = fits != bestFits ? fits : fits ? room.nodes <= best.nodes : room.nodes >= best.nodes;
            best = isBetter ? room : best;
        }
        rooms.remove(best);
        return best;
    }

    private static List<Room> joined(List<Room> lowest, int level) {
        List<Room> rooms = new ArrayList<>();
        for (Room room : lowest) {
            if (rooms.isEmpty() || rooms.get(rooms.size() - 1).index != room.index >> level) {
                rooms.add(new Room(room.index >> level));
            }
            add(rooms.get(rooms.size() - 1), room.nodes, room.tasks, room.lightest);
        }
        return rooms;
    }

    private static List<Room> within(List<Room> lowest, Room block, int level) {
        return lowest.stream()
                .filter(room -> room.index >> level == block.index)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static void add(Room room, long nodes, long tasks, long weight) {
        room.nodes += nodes;
        room.tasks += tasks;
        room.lightest = Math.min(room.lightest, weight);
    }

    private long weightOf(Offer offer) {
        return machine.build(offer.first()).weight();
    }
}
