package dev.allot.match.when;

import dev.allot.calendar.Gauge;
import dev.allot.calendar.Sheet;
import org.jspecify.annotations.Nullable;

/** What some like nodes or vertices have free for a window of the request's duration, as its start moves on. */
abstract sealed class Supply {
    final Gate.Inlet outlet;

    /** What each of them gives. */
    long amount;

    /** The first later start at which that may differ. */
    long until;

    Supply(Gate.Inlet outlet, long until) {
        this.outlet = outlet;
        this.until = until;
    }

    /** Measures a window, tells the outlet of any change, and sets {@link #until}. */
    abstract void moveTo(long start, long duration);

    /** A half-open range of nodes in one state. It is not measured before its first opening. */
    static final class OfNodes extends Supply {
        final int first;
        final int end;
        private final Gate.@Nullable Inlet givers;
        private final Gauge gauge;
        private final Sheet sheet;

        OfNodes(
                Gate.Inlet outlet,
                Gate.@Nullable Inlet givers,
                int first,
                int end,
                Gauge gauge,
                Sheet sheet,
                long opening) {
            super(outlet, opening);
            this.givers = givers;
            this.first = first;
            this.end = end;
            this.gauge = gauge;
            this.sheet = sheet;
        }

        @Override
        void moveTo(long start, long duration) {
            long count = gauge.count(sheet, start, start + duration);
            until = count > 0
                    ? gauge.nextChange(sheet, start, duration, count)
                    : gauge.firstOpening(sheet, start, duration);
            if (count != amount) {
                outlet.add((count - amount) * (end - first));
                if (givers != null) {
                    givers.add((long) (Long.signum(count) - Long.signum(amount)) * (end - first));
                }
                amount = count;
            }
        }
    }

    /** What the load on vertices with one history leaves of a limit: all that is left, or 1 if anything is. */
    static final class OfVertices extends Supply {
        long weight;
        private final Sheet sheet;
        private final long limit;
        private final boolean allOrNothing;

        OfVertices(Gate.Inlet outlet, long weight, Sheet sheet, long limit, boolean allOrNothing, long from) {
            super(outlet, from);
            this.weight = weight;
            this.sheet = sheet;
            this.limit = limit;
            this.allOrNothing = allOrNothing;
        }

        boolean isLike(Gate.Inlet otherOutlet, Sheet otherSheet, long otherLimit, boolean otherAllOrNothing) {
            return outlet.equals(otherOutlet)
                    && sheet.stamp() == otherSheet.stamp()
                    && limit == otherLimit
                    && allOrNothing == otherAllOrNothing;
        }

        @Override
        void moveTo(long start, long duration) {
            until = Math.min(sheet.nextLoss(start), sheet.nextGain(start, duration));
            long left = Math.max(0, limit - sheet.peak(0, start, start + duration));
            long measured = allOrNothing ? Math.min(1, left) : left;
            if (measured != amount) {
                outlet.add((measured - amount) * weight);
                amount = measured;
            }
        }
    }
}
