package dev.allot.match.need;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Hashes;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.Sheet;
import dev.allot.calendar.Timeline;

/**
 * Counts how often the nodes of one layout can give a {@link NodeShare}, from the bits of their sheets and the loads of
 * their pools. A part is one type of the share.
 */
public final class NodeGauge {
    private final NodeLayout layout;
    private final Demand demand;
    private final int words;
    private final boolean needsClearNode;

    /** The bits of which any one, if held, leaves nothing. */
    private final long[] blockers;

    // By part; the masks by part and word.
    private final long[] amounts;
    private final long[] masks;
    private final int[][] pools;
    private final long[] leastBits;
    private final boolean[] wholePools;

    private final boolean hasPools;
    private final long most;
    private final long[] held;

    NodeGauge(NodeShare share, NodeLayout layout) {
        this.layout = layout;
        words = layout.words;
        needsClearNode = share.clearNodes.includes(layout.type());
        blockers = needsClearNode ? layout.shadow(0) : new long[words];
        blockers[0] |= share.needsOpenNode ? 1 : 0;
        demand = share.demand;
        amounts = demand.amounts;
        masks = new long[amounts.length * words];
        pools = new int[amounts.length][];
        leastBits = new long[amounts.length];
        wholePools = new boolean[amounts.length];
        boolean anyPools = false;
        long idle = share.accepts(layout) ? share.most : 0;
        for (int part = 0; part < amounts.length; part++) {
            int type = share.demand.types[part];
            System.arraycopy(layout.bitsOf(type), 0, masks, part * words, words);
            pools[part] = layout.poolsOf(type);
            long pooled = 0;
            for (int pool : pools[part]) {
                pooled += layout.size(pool);
            }
            leastBits[part] = amounts[part] - pooled;
            wholePools[part] = type >= 0 && share.wholePools.get(type);
            anyPools |= pools[part].length > 0;
            long total = Bits.count(layout.bitsOf(type)) + pooled;
            idle = amounts[part] == 0 ? idle : Math.min(idle, total / amounts[part]);
        }
        hasPools = anyPools;
        most = idle;
        held = new long[words];
    }

    /** Returns how often an idle node gives the share. */
    public long most() {
        return most;
    }

    /** Returns how often the node at a position can give the share for a half-open interval. */
    public long count(Calendar calendar, int node, long[] sheet, long start, long end) {
        Sheet.union(sheet, words, Sheet.stepAt(sheet, words, start), end, held);
        return count(calendar, node, held, 0, start, end);
    }

    /** Does the same given the bits that are held in that interval, from index {@code at} on. */
    public long count(Calendar calendar, int node, long[] bits, int at, long start, long end) {
        if (most == 0 || !mayGive(bits, at)) {
            return 0;
        }
        if (needsClearNode && !calendar.isClearOffSheet(node, start, end)) {
            return 0;
        }
        long count = most;
        for (int part = 0; part < amounts.length && (count > 1 || (count > 0 && hasPools)); part++) {
            long free = free(part, calendar, node, bits, at, start, end);
            count = free < amounts[part]
                    ? 0
                    : count == 1 || amounts[part] == 0 ? count : Math.min(count, free / amounts[part]);
        }
        return count;
    }

    /** Returns whether the node as a whole is held, given the bits that are, so that its parts do not matter. */
    public boolean isBlocked(Calendar calendar, int node, long[] bits, long start, long end) {
        return meetsBlockers(bits, 0) || (needsClearNode && !calendar.isClearOffSheet(node, start, end));
    }

    /** Returns what is free of every part, given the bits that are held. */
    public Demand free(Calendar calendar, int node, long[] bits, long start, long end) {
        long[] free = new long[amounts.length];
        for (int part = 0; part < free.length; part++) {
            free[part] = free(part, calendar, node, bits, 0, start, end);
        }
        return demand.withAmounts(free);
    }

    public int parts() {
        return amounts.length;
    }

    /** Returns how much of a part one share takes. */
    public long amount(int part) {
        return amounts[part];
    }

    /** Returns a hash of all that the share's entries can choose from in the node, for a half-open interval. */
    public long choices(Calendar calendar, int node, long[] sheet, long start, long end) {
        long hash = node;
        if (needsClearNode) {
            return hash;
        }
        Sheet.union(sheet, words, Sheet.stepAt(sheet, words, start), end, held);
        for (int word = 0; word < words; word++) {
            hash = Hashes.mix(hash, held[word]);
        }
        for (int part = 0; hasPools && part < pools.length; part++) {
            for (int pool : pools[part]) {
                hash = Hashes.mix(hash, Timeline.peak(calendar.timeline(node + pool), start, end));
            }
        }
        return hash;
    }

    /** Returns how much of a part is free, given the bits that are held from index {@code at} on. */
    public long free(int part, Calendar calendar, int node, long[] bits, int at, long start, long end) {
        long free = words == 1 ? Long.bitCount(masks[part] & ~bits[at]) : freeBits(part, bits, at);
        for (int pool : pools[part]) {
            if ((bits[at + (pool >>> 6)] & (1L << pool)) == 0) {
                long load = Timeline.peak(calendar.timeline(node + pool), start, end);
                free += load > 0 && wholePools[part] ? 0 : layout.size(pool) - load;
            }
        }
        return free;
    }

    private long freeBits(int part, long[] bits, int at) {
        long free = 0;
        for (int word = 0; word < words; word++) {
            free += Long.bitCount(masks[part * words + word] & ~bits[at + word]);
        }
        return free;
    }

    /** Judges by the bits alone, as if no pool were held. */
    private boolean mayGive(long[] bits, int at) {
        return words == 1 ? mayGive(bits[at]) : !meetsBlockers(bits, at) && hasEnoughBits(bits, at);
    }

    /** Most nodes have a single word. */
    private boolean mayGive(long bits) {
        if ((blockers[0] & bits) != 0) {
            return false;
        }
        for (int part = 0; bits != 0 && part < leastBits.length; part++) {
            long free = masks[part] & ~bits;
            if (leastBits[part] > 0 && (free == 0 || Long.bitCount(free) < leastBits[part])) {
                return false;
            }
        }
        return true;
    }

    private boolean meetsBlockers(long[] bits, int at) {
        for (int word = 0; word < words; word++) {
            if ((bits[at + word] & blockers[word]) != 0) {
                return true;
            }
        }
        return false;
    }

    private boolean hasEnoughBits(long[] bits, int at) {
        for (int part = 0; part < leastBits.length; part++) {
            if (leastBits[part] > 0 && freeBits(part, bits, at) < leastBits[part]) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns the first start, from {@code from} on, of a window in which the sheet leaves room for the share. An idle
     * node must be able to give it.
     */
    public long firstOpening(long[] sheet, long from, long duration) {
        if (words == 1) {
            return firstOpeningInOneWord(sheet, from, duration);
        }
        int stride = words + 1;
        int first = Sheet.stepAt(sheet, words, from);
        long start = from;
        for (int step = first; sheet[step] < start + duration; step += stride) {
            boolean blocked = !mayGive(sheet, step + 1);
            if (!blocked) {
                for (int word = 0; word < words; word++) {
                    held[word] = (step == first ? 0 : held[word]) | sheet[step + 1 + word];
                }
                if (step == first || mayGive(held, 0)) {
                    continue;
                }
                // Each step leaves room, but not the same room: the window must lose its first step.
                step = first;
            }
            first = step + stride;
            start = sheet[first];
        }
        return start;
    }

    /** Looks at each window from its end, where a step that leaves no room rules out every start up to it. */
    private long firstOpeningInOneWord(long[] sheet, long from, long duration) {
        int first = Sheet.stepAt(sheet, 1, from);
        int last = first;
        for (long start = from; ; start = sheet[first]) {
            while (sheet[last + 2] < start + duration) {
                last += 2;
            }
            int step = last;
            for (long bits = 0; step >= first && mayGive(bits | sheet[step + 1]); step -= 2) {
                bits |= sheet[step + 1];
            }
            if (step < first) {
                return start;
            }
            first = step + 2;
        }
    }

    /** Returns the first later start at which the node's count, which is {@code count} at this one, may differ. */
    public long nextChange(Calendar calendar, int node, long[] sheet, long start, long duration, long count) {
        int step = Sheet.stepAt(sheet, words, start) + words + 1;
        long next = count < most ? sheet[step] : Sheet.NEVER;
        while (sheet[step] < start + duration) {
            step += words + 1;
        }
        if (count > 0 && sheet[step] != Sheet.NEVER) {
            next = Math.min(next, sheet[step] - duration + 1);
        }
        for (int part = 0; hasPools && part < pools.length; part++) {
            for (int pool : pools[part]) {
                next = Math.min(next, Timeline.nextEdge(calendar.timeline(node + pool), start, duration));
            }
        }
        int end = calendar.hasHoldsBeneath(node) ? layout.length() : 1;
        for (int offset = 0; needsClearNode && offset < end; offset++) {
            next = Math.min(next, Timeline.nextEdge(calendar.timeline(node + offset), start, duration));
        }
        return next;
    }
}
