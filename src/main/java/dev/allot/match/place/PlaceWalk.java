package dev.allot.match.place;

import dev.allot.match.policy.LoadAwarePolicy;
import dev.allot.match.rules.Amounts;
import java.util.function.IntUnaryOperator;

/** Places one entry: it enters the subtree that the policy ranks best, again and again, down to where it can take. */
public final class PlaceWalk {
    /** So few places are ranked on the spot, which spares the whole machine a ranking for each last few of a count. */
    private static final int FEW = 64;

    private final Rooms rooms;
    private final PlaceTree places;
    private final SubtreeView view;

    private final IntUnaryOperator lot;
    private final long portion;

    /** Does the real search, which alone decides what fits. */
    public interface Taker {
        /** Pushes up to about so many of the entry's count from a position, and returns how many. */
        long take(int position, long count);
    }

    /** {@code lot} chooses one of so many equally good places. */
    PlaceWalk(Rooms rooms, SubtreeView view, IntUnaryOperator lot, boolean oneAtATime) {
        this.rooms = rooms;
        this.view = view;

        this.lot = lot;
        places = rooms.places;
        portion = oneAtATime ? 1 : Amounts.UNLIMITED;
    }

    /** Returns how many it took at or beneath a place, which are fewer than wanted only if no room is left there. */
    long fill(int place, long wanted, Taker taker) {
        if (places.height(place) == 0) {
            long asked = Math.min(wanted, rooms.room(place));
            long got = taker.take(places.position(place), asked);
            rooms.take(place, got, got < asked ? 0 : Math.max(0, rooms.room(place) - got));
            return got;
        }
        long got = 0;
        if (wanted >= rooms.room(place)) {
            for (int child = place + 1; child < places.end(place) && got < wanted; child = places.end(child)) {
                got += rooms.room(child) > 0 ? fill(child, wanted - got, taker) : 0;
            }
        }
        while (got < wanted && rooms.room(place) > 0) {
            view.setNeeded(wanted - got);
            got += fill(best(place + 1, places.end(place)), Math.min(wanted - got, portion), taker);
        }
        return got;
    }

    /** Returns the position that would be entered first if it has room for all that is wanted; else the scope's. */
    int holder(long wanted) {
        view.setNeeded(wanted);
        int best = wanted <= portion && wanted < rooms.room(0) ? best(1, places.count()) : 0;
        return places.position(rooms.room(best) >= wanted ? best : 0);
    }

    private int best(int from, int to) {
        if (to - from > FEW) {
            return rooms.ranks(view).choose(from, to, lot);
        }
        long least = LoadAwarePolicy.PASS;
        long tied = 0;
        for (int place = from; place < to; place++) {
            long rank = view.rank(place);
            tied = rank > least ? tied : 1L << (place - from) | (rank == least ? tied : 0);
            least = Math.min(least, rank);
        }
        for (int skipped = lot.applyAsInt(Long.bitCount(tied)); skipped > 0; skipped--) {
            tied &= tied - 1;
        }
        return from + Long.numberOfTrailingZeros(tied);
    }
}
