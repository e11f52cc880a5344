package dev.allot.match.place;

import dev.allot.calendar.Booking;
import dev.allot.calendar.ChangeLog;
import dev.allot.calendar.Holding;
import dev.allot.match.need.Need;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How much room each place of a {@link PlaceTree} has for one entry.
 *
 * <p>The idea: for windows that start now, a room changes only when the calendar's log says that something in it did, or a
 * reservation in it comes into the window or leaves it. So the same rooms serve request after request.
 *
 * <p>The invariant: after {@link #catchUp} they are what a fresh look would give, and
 * every place that may look different to a policy is in {@link #touched}.
 */
final class Rooms {
    private static final int RANKINGS_KEPT = 6;

    final PlaceTree places;
    final ChangeLog touched = new ChangeLog();

    private final ChangeLog changes;
    private final long[] rooms;
    private final long[] taken;
    private final List<Ranks> rankings = new ArrayList<>();
    private final boolean[] isStale;
    private int[] stale = new int[16];
    private int staleCount;
    private int lastTaken;
    private long read;

    // The reservations as they last stood, of which so many began within the window.
    private List<Booking> reserved = List.of();
    private int inWindow;

    Rooms(PlaceTree places, ChangeLog changes) {
        this.places = places;
        this.changes = changes;
        rooms = new long[places.count()];
        taken = new long[places.count()];
        isStale = new boolean[places.count()];
        read = -1;
    }

    long room(int place) {
        return rooms[place];
    }

    /** Returns how many the entry that is being placed has taken there. */
    long taken(int place) {
        return taken[place];
    }

    /** Hears of the reservations, soonest first, and of when the next window ends. */
    @SuppressWarnings("ReferenceEquality") // The list is another whenever it may differ.
    void heed(List<Booking> soonestFirst, long end) {
        while (inWindow > 0
                && (soonestFirst != reserved || reserved.get(inWindow - 1).start() >= end)) {
            markStale(reserved.get(--inWindow).runs());
        }
        reserved = soonestFirst;
        while (inWindow < reserved.size() && reserved.get(inWindow).start() < end) {
            markStale(reserved.get(inWindow++).runs());
        }
    }

    void catchUp(Need need, Vacancy vacancy) {
        if (read < 0 || !changes.reachesBackTo(read) || changes.next() - read > 4L * places.count()) {
            measureAll(need, vacancy);
        }
        for (; read < changes.next(); read++) {
            markStaleAt(changes.position(read));
        }
        while (staleCount > 0) {
            int place = stale[--staleCount];
            isStale[place] = false;
            boolean innermost = places.height(place) == 0;
            add(
                    place,
                    innermost ? vacancy.room(need, places.position(place)) - rooms[place] : 0,
                    innermost ? -taken[place] : 0);
        }
    }

    private void measureAll(Need need, Vacancy vacancy) {
        Arrays.fill(rooms, 0);
        Arrays.fill(taken, 0);
        for (int place = places.count() - 1; place > 0; place--) {
            rooms[place] += places.height(place) == 0 ? vacancy.room(need, places.position(place)) : 0;
            rooms[places.parent(place)] += rooms[place];
        }
        rankings.clear();
        read = changes.next();
    }

    /** Notes, until the next {@link #catchUp}, that so many were taken from an innermost place, and what is left there. */
    void take(int place, long count, long left) {
        lastTaken = place;
        add(place, left - rooms[place], count);
        markStale(place);
    }

    private void add(int place, long room, long count) {
        for (int at = place; at >= 0; at = places.parent(at)) {
            rooms[at] += room;
            taken[at] += count;
            if (at > 0 && !rankings.isEmpty()) {
                touched.add(at, 1, false);
            }
        }
    }

    private void markStale(Holding holding) {
        for (int item = 0; item < holding.size(); item++) {
            markStaleAt(holding.position(item));
        }
    }

    private void markStaleAt(int position) {
        // What has changed since the last request is mostly what that was given.
        int place = lastTaken > 0 && places.contains(lastTaken, position) ? lastTaken : places.around(position);
        int end = places.position(place) == position ? places.end(place) : place + 1;
        for (; place < end; place++) {
            markStale(place);
        }
    }

    private void markStale(int place) {
        if (!isStale[place]) {
            isStale[place] = true;
            stale = staleCount < stale.length ? stale : Arrays.copyOf(stale, 2 * staleCount);
            stale[staleCount++] = place;
        }
    }

    /** Returns the ranks of all the places, up to date, for what the view still needs. */
    Ranks ranks(SubtreeView view) {
        for (int i = rankings.size() - 1; i >= 0; i--) {
            Ranks ranks = rankings.get(i);
            if (ranks.holdFor(view.stillNeeded())) {
                rankings.add(rankings.remove(i));
                ranks.catchUp(view);
                return ranks;
            }
        }
        if (rankings.size() == RANKINGS_KEPT) {
            rankings.remove(0);
        }
        Ranks ranks = new Ranks(this, view);
        rankings.add(ranks);
        return ranks;
    }
}
