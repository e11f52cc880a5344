package dev.allot.match.when;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Timeline;
import dev.allot.match.need.NodeGauge;

/** What one node or vertex has free for a window of the request's duration, as the start of that window moves on. */
abstract class Supply {
    final Gate.Inlet outlet;

    /** The first later start at which the amount may differ. */
    long until;

    private long weight;
    private long amount;

    Supply(Gate.Inlet outlet, long weight) {
        this.outlet = outlet;
        this.weight = weight;
    }

    /** Returns the amount for a window from this start, and sets {@link #until}. */
    abstract long measure(long start);

    final void moveTo(long start) {
        long measured = measure(start);
        if (measured != amount) {
            outlet.add((measured - amount) * weight);
            amount = measured;
        }
    }

    /** Makes this stand for another with the same history too. */
    final void absorb(long otherWeight) {
        weight += otherWeight;
        if (amount != 0) {
            outlet.add(amount * otherWeight);
        }
    }

    /** How often a node gives a share. */
    static final class OfNode extends Supply {
        final NodeGauge gauge;
        final long[] sheet;
        private final Calendar calendar;
        private final int node;
        private final long duration;
        private long nextOpening = -1;

        OfNode(
                Gate.Inlet outlet,
                long weight,
                Calendar calendar,
                int node,
                NodeGauge gauge,
                long[] sheet,
                long duration) {
            super(outlet, weight);
            this.calendar = calendar;
            this.node = node;
            this.gauge = gauge;
            this.sheet = sheet;
            this.duration = duration;
        }

        @Override
        long measure(long start) {
            // An opening that was found earlier needs no second look.
            long opening = start == nextOpening ? start : gauge.firstOpening(sheet, start, duration);
            if (opening > start) {
                nextOpening = opening;
                until = opening;
                return 0;
            }
            long count = gauge.count(calendar, node, sheet, start, start + duration);
            until = gauge.nextChange(calendar, node, sheet, start, duration, count);
            return count;
        }
    }

    /** What a vertex's load leaves of a limit: all that is left, or with {@code allOrNothing} 1 if anything is. */
    static final class OfVertex extends Supply {
        final long[] steps;
        final long limit;
        final boolean allOrNothing;
        private final long duration;

        OfVertex(Gate.Inlet outlet, long weight, long[] steps, long limit, boolean allOrNothing, long duration) {
            super(outlet, weight);
            this.steps = steps;
            this.limit = limit;
            this.allOrNothing = allOrNothing;
            this.duration = duration;
        }

        @Override
        long measure(long start) {
            until = Timeline.nextEdge(steps, start, duration);
            long left = Math.max(0, limit - Timeline.peak(steps, start, start + duration));
            return allOrNothing ? Math.min(1, left) : left;
        }
    }
}
