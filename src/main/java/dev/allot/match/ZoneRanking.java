package dev.allot.match;

import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The zones of a slot, ranked by the score of the best instance that each could give at this moment.
 *
 * <p>The idea: a slot's score is a sum, so no fixed order finds the best one; but a zone's best changes only when
 * something in it does. The scores stand in a tournament tree, only changed zones are scored again, and a request
 * merges the leaders' instances, best first. Between requests every key is exact for the present instant with no
 * constraint; a request that finds a zone worse than that demotes it for its own duration.
 */
final class ZoneRanking extends Memo {
    private static final long NONE = Long.MAX_VALUE;

    private final Search search;
    private final Topology topology;
    private final int scope;
    private final int[] zones;
    private final int leaves;
    private final long[] keys;
    private final int[] winners;
    private final boolean[] listedAsStale;
    private int[] stale = new int[16];
    private int staleCount;

    /** The instances that one zone has given to the current request and that are not yet accepted. */
    private static final class Run {
        private final long keyBefore;
        private Pick[] waiting = Pick.NO_PARTS;
        private int next;
        private long fetched;
        private boolean exhausted;

        Run(long keyBefore) {
            this.keyBefore = keyBefore;
        }
    }

    static ZoneRanking of(Search search, SlotNeed need, int scope) {
        return search.memos.find(need, scope) instanceof ZoneRanking known
                ? known
                : search.memos.keep(need, scope, new ZoneRanking(search, need, scope));
    }

    private ZoneRanking(Search search, SlotNeed need, int scope) {
        super(search.machine.calendar.changes(), true);
        this.search = search;
        this.scope = scope;
        topology = search.topology;
        int[] found = new int[topology.rowCount()];
        int count = 0;
        for (int position = scope; position < topology.end(scope); ) {
            boolean isZone = need.isZone(position);
            if (isZone) {
                found[count++] = position;
            }
            position = isZone || !need.isCoveredBy(position) ? topology.end(position) : position + 1;
        }
        zones = Arrays.copyOf(found, count);
        listedAsStale = new boolean[count];
        leaves = Integer.highestOneBit(Math.max(1, count) * 2 - 1);
        keys = new long[leaves];
        Arrays.fill(keys, NONE);
        winners = new int[2 * leaves];
        for (int node = 2 * leaves - 1; node > 0; node--) {
            winners[node] = node >= leaves ? node - leaves : winners[2 * node];
        }
        forget();
    }

    /** Pushes the best {@code limit} instances, best first. */
    void place(SlotNeed need, long limit) {
        rescore(need);
        Map<Integer, Run> runs = new HashMap<>();
        for (long placed = 0; placed < limit && keys[winners[1]] != NONE; ) {
            int zone = winners[1];
            Run run = runs.get(zone);
            if (run == null) {
                run = new Run(keys[zone]);
                runs.put(zone, run);
            }
            if (run.next == run.waiting.length) {
                fetch(need, zone, run, Math.min(limit - placed, Math.max(1, run.fetched)));
            }
            if (run.next == run.waiting.length) {
                setKey(zone, NONE);
            } else if (run.waiting[run.next].score > keys[zone]) {
                setKey(zone, run.waiting[run.next].score);
            } else {
                search.stack.push(run.waiting[run.next++]);
                placed++;
            }
        }
        for (Map.Entry<Integer, Run> entry : runs.entrySet()) {
            Run run = entry.getValue();
            setKey(entry.getKey(), run.keyBefore);
            for (int i = run.next; i < run.waiting.length; i++) {
                search.claims.removeTree(run.waiting[i]);
            }
        }
    }

    /** Batches double, so a zone that gives many instances is scanned only a few times. */
    private void fetch(SlotNeed need, int zone, Run run, long batch) {
        int base = search.stack.size();
        if (!run.exhausted && search.availability.canReach(need, zones[zone], scope)) {
            search.slots.offer(need, zones[zone], batch, false, null);
        }
        run.waiting = search.stack.popFrom(base);
        run.next = 0;
        run.fetched += run.waiting.length;
        run.exhausted = run.waiting.length < batch;
    }

    private void rescore(SlotNeed need) {
        Availability availability = search.availability;
        Availability.Window asked = availability.window();
        availability.look(new Availability.Window(asked.start(), asked.start() + 1, false, search.anyNode));
        while (staleCount > 0) {
            int zone = stale[--staleCount];
            listedAsStale[zone] = false;
            int base = search.stack.size();
            if (availability.hasRoom(zones[zone], need.beneath) && availability.canReach(need, zones[zone], scope)) {
                search.slots.offer(need, zones[zone], 1, false, null);
            }
            // After the budget has run out a failure proves nothing, so the zone goes to the front.
            long unfit = search.gaveUp() ? Long.MIN_VALUE : NONE;
            setKey(zone, search.stack.size() == base ? unfit : Math.min(search.stack.get(base).score, NONE - 1));
            search.stack.dropFrom(base);
        }
        availability.look(asked);
    }

    private void setKey(int zone, long key) {
        if (keys[zone] == key) {
            return;
        }
        keys[zone] = key;
        for (int node = (leaves + zone) / 2; node > 0; node /= 2) {
            int left = winners[2 * node];
            int right = winners[2 * node + 1];
            winners[node] = keys[right] < keys[left] ? right : left;
        }
    }

    @Override
    void changed(int position) {
        int found = Arrays.binarySearch(zones, position);
        int zone = found < 0 ? ~found : found;
        if (found < 0 && zone > 0 && topology.contains(zones[zone - 1], position)) {
            markStale(zone - 1);
        }
        for (; zone < zones.length && zones[zone] < topology.end(position); zone++) {
            markStale(zone);
        }
    }

    @Override
    void forget() {
        for (int zone = 0; zone < zones.length; zone++) {
            markStale(zone);
        }
    }

    private void markStale(int zone) {
        if (!listedAsStale[zone]) {
            listedAsStale[zone] = true;
            if (staleCount == stale.length) {
                stale = Arrays.copyOf(stale, staleCount * 2);
            }
            stale[staleCount++] = zone;
        }
    }
}
