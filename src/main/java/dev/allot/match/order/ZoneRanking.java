package dev.allot.match.order;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.ChangeLog;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The zones of a slot, ranked by the score of the best instance that each could give at this moment.
 *
 * <p>The idea: a slot's score is a sum, so no fixed order finds the best one; but a zone's best changes only when
 * something in it does. The scores stand in a tournament tree, only changed zones are scored again, and a request
 * merges the leaders' instances, best first. Between requests no key is worse than the truth. A request that finds a zone worse
 * than at the present instant demotes it: for its own duration if a constraint may be the cause, and else for as long as the
 * requests meet the same reservations.
 */
public final class ZoneRanking extends Memo {
    private static final long NONE = Long.MAX_VALUE;

    private final Topology topology;

    private final int[] zones;
    private final int leaves;
    private final long[] keys;
    private final int[] winners;
    private final boolean[] listedAsStale;
    private int[] stale = new int[16];
    private int staleCount;

    // The zones whose keys allow for reservations; the last start among those; and the era in which they stood.
    private final BitSet demoted = new BitSet();
    private long lastStartMet;
    private long era;

    /** The instances that one zone has given to the current request and that are not yet accepted. */
    private static final class Run {
        private long keyBefore;
        private Pick[] waiting = Pick.NO_PARTS;
        private int next;
        private long fetched;
        private boolean exhausted;

        Run(long keyBefore) {
            this.keyBefore = keyBefore;
        }
    }

    /** Makes a slot's instances in one window. */
    public interface Source {
        /** Pushes the best instances that a zone can give, up to {@code limit}, best first. */
        void offer(int zone, long limit);
    }

    ZoneRanking(Topology topology, ChangeLog log, SlotNeed need, int scope) {
        super(log, true);
        this.topology = topology;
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

    /** Takes back the demotions that may not hold for a window from now until a time. */
    public void heed(Calendar calendar, long end) {
        if (end <= lastStartMet || era != calendar.reservedEra()) {
            demoted.stream().forEach(this::markStale);
            demoted.clear();
            lastStartMet = 0;
            era = calendar.reservedEra();
        }
        lastStartMet = Math.max(lastStartMet, calendar.lastStartBefore(end));
    }

    /**
     * Pushes the best {@code limit} instances, best first.
     *
     * @param asked looks at the request's window
     * @param present looks at the present instant, with no constraint
     * @param lasts whether the window differs from that by the reservations alone, which have been heeded
     */
    public void place(long limit, Source asked, Source present, boolean lasts, PickStack stack, Budget budget) {
        rescore(present, stack, budget);
        Map<Integer, Run> runs = new HashMap<>();
        for (long placed = 0; placed < limit && keys[winners[1]] != NONE; ) {
            int zone = winners[1];
            Run run = runs.get(zone);
            if (run == null) {
                run = new Run(keys[zone]);
                runs.put(zone, run);
                fetch(zone, run, 1, asked, stack);
                long best = run.waiting.length == 0 ? NONE : Math.min(run.waiting[0].score(), NONE - 1);
                if (lasts && best > run.keyBefore && !budget.isSpent()) {
                    run.keyBefore = best;
                    demoted.set(zone);
                }
            }
            if (run.next == run.waiting.length) {
                fetch(zone, run, Math.min(limit - placed, Math.max(1, run.fetched)), asked, stack);
            }
            if (run.next == run.waiting.length) {
                setKey(zone, NONE);
            } else if (run.waiting[run.next].score() > keys[zone]) {
                setKey(zone, run.waiting[run.next].score());
            } else {
                stack.push(run.waiting[run.next++]);
                placed++;
            }
        }
        for (Map.Entry<Integer, Run> entry : runs.entrySet()) {
            Run run = entry.getValue();
            setKey(entry.getKey(), run.keyBefore);
            for (int i = run.next; i < run.waiting.length; i++) {
                stack.unclaim(run.waiting[i]);
            }
        }
    }

    /** Batches double, so a zone that gives many instances is scanned only a few times. */
    private void fetch(int zone, Run run, long batch, Source source, PickStack stack) {
        int base = stack.size();
        if (!run.exhausted) {
            source.offer(zones[zone], batch);
        }
        run.waiting = stack.popFrom(base);
        run.next = 0;
        run.fetched += run.waiting.length;
        run.exhausted = run.waiting.length < batch;
    }

    private void rescore(Source present, PickStack stack, Budget budget) {
        while (staleCount > 0) {
            int zone = stale[--staleCount];
            listedAsStale[zone] = false;
            int base = stack.size();
            present.offer(zones[zone], 1);
            // After the budget has run out a failure proves nothing, so the zone goes to the front.
            long unfit = budget.isSpent() ? Long.MIN_VALUE : NONE;
            setKey(zone, stack.size() == base ? unfit : Math.min(stack.get(base).score(), NONE - 1));
            stack.dropFrom(base);
        }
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
    void changed(int position, int length) {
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
