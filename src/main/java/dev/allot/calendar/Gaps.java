package dev.allot.calendar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** When nodes are open between their closures. A node's gaps do not meet, and each is as long as it can be. */
public final class Gaps {
    public final Sorted byStart = new Sorted();
    public final Sorted byEnd = new Sorted();
    private final int nodes;
    private final List<NodeSpan> cut = new ArrayList<>();

    /** Gaps in the order of one of their times. */
    public static final class Sorted {
        private long[] times = {Sheet.NEVER};
        private NodeSpan[] gaps = new NodeSpan[1];
        private int size;

        /** Returns {@link Sheet#NEVER} for the index after the last. */
        public long time(int index) {
            return times[index];
        }

        public NodeSpan gap(int index) {
            return gaps[index];
        }

        /** Returns the index of the first with this time or a later one. */
        public int from(long time) {
            int low = 0;
            for (int high = size; low < high; ) {
                int middle = (low + high) >>> 1;
                if (times[middle] >= time) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            return low;
        }

        private void add(long time, NodeSpan gap) {
            if (size + 1 == times.length) {
                times = Arrays.copyOf(times, 4 * times.length);
                gaps = Arrays.copyOf(gaps, times.length);
            }
            int index = time == Sheet.NEVER ? size : from(time);
            System.arraycopy(times, index, times, index + 1, size + 1 - index);
            System.arraycopy(gaps, index, gaps, index + 1, size++ - index);
            times[index] = time;
            gaps[index] = gap;
        }

        private void remove(NodeSpan gap, int notBefore) {
            int index = notBefore;
            while (!gaps[index].equals(gap)) {
                index++;
            }
            System.arraycopy(times, index + 1, times, index, size - index);
            System.arraycopy(gaps, index + 1, gaps, index, --size - index);
        }

        private void clear() {
            size = 0;
            times[0] = Sheet.NEVER;
        }
    }

    Gaps(int nodes) {
        this.nodes = nodes;
    }

    /** Opens every node for all time. */
    void clear() {
        byStart.clear();
        byEnd.clear();
        long[] all = Bits.none(nodes);
        Bits.set(all, 0, nodes);
        add(new NodeSpan(-1, Sheet.NEVER, 0, all));
    }

    void close(NodeSpan closed) {
        cut.clear();
        NodeSpan[] gaps = byEnd.gaps;
        long fold = closed.fold;
        for (int i = byEnd.size - 1, first = byEnd.from(closed.start + 1); i >= first; i--) {
            if ((gaps[i].fold & fold) != 0 && gaps[i].start < closed.end) {
                cut(i, closed);
            }
        }
        for (int from = 0, to = 1; from < cut.size(); to++) {
            if (to == cut.size() || cut.get(to).end != cut.get(from).end) {
                addWhatIsLeft(from, to, closed);
                from = to;
            }
        }
    }

    private void cut(int index, NodeSpan closed) {
        NodeSpan gap = byEnd.gaps[index];
        NodeSpan taken = gap.take(closed);
        if (taken != null) {
            cut.add(taken);
        }
        if (gap.fold == 0) {
            byEnd.remove(gap, index);
            byStart.remove(gap, byStart.from(gap.start));
        }
    }

    /** Takes a range of the cut gaps that have one end. After the closure they are one again. */
    private void addWhatIsLeft(int from, int to, NodeSpan closed) {
        long[] rest = new long[closed.words.length];
        for (int i = from; i < to; i++) {
            NodeSpan gap = cut.get(i);
            gap.addTo(rest, closed.firstWord);
            if (gap.start < closed.start) {
                add(new NodeSpan(gap.start, closed.start, gap.firstWord, gap.words));
            }
        }
        if (cut.get(from).end > closed.end) {
            add(new NodeSpan(closed.end, cut.get(from).end, closed.firstWord, rest));
        }
    }

    private void add(NodeSpan gap) {
        byStart.add(gap.start, gap);
        byEnd.add(gap.end, gap);
    }

    /** Sets the bits of just the nodes that are open throughout a half-open interval. */
    public void findOpen(long start, long end, long[] open) {
        Arrays.fill(open, 0);
        for (int i = byEnd.from(end); i < byEnd.size; i++) {
            if (byEnd.gaps[i].start <= start) {
                byEnd.gaps[i].addTo(open, 0);
            }
        }
    }
}
