package dev.allot.match.when;

import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What some like nodes or vertices have free for a window of the request's duration, as its start moves on. */
abstract sealed class Supply {

    /** What each of them gives. */
    long amount;

    /** The first later start at which that may differ. */
    long until;

    /** Measures a window, tells the outlet of any change, and sets {@link #until}. */
    abstract void moveTo(long start, long duration);

    /**
     * Where nodes send what they give.
     *
     * @param givers hears how many of them give anything
     * @param giving gets each supply as it begins to give
     */
    record Outlets(
            Gauges<?> gauges,
            Gate.Inlet total,
            Gate.@Nullable Inlet givers,
            @Nullable List<OfNodes> giving) {}

    /** A half-open range of nodes in one state. */
    static final class OfNodes extends Supply {
        final Outlets outlets;
        final int first;
        final int end;
        boolean isListed;
        private final Gauge gauge;
        private final Sheet sheet;

        OfNodes(Outlets outlets, int first, int end, Runs runs) {
            this.outlets = outlets;
            this.first = first;
            this.end = end;
            gauge = outlets.gauges.gauge(runs.kind(first));
            sheet = runs.sheet(first);
        }

        boolean isOutdated(Runs runs) {
            return runs.sheet(first).stamp() != sheet.stamp() || (end > first + 1 && runs.endOfRun(first) < end);
        }

        /** Gives nothing from now on. */
        void withdraw() {
            until = Sheet.NEVER;
            give(0);
        }

        @Override
        void moveTo(long start, long duration) {
            long count = gauge.count(sheet, start, start + duration);
            // Most are measured once, and their openings would not be reached.
            until = count > 0 || until == 0 ? gauge.until() : gauge.firstOpening(sheet, gauge.until(), duration);
            give(count);
        }

        private void give(long count) {
            if (count == amount) {
                return;
            }
            outlets.total.add((count - amount) * (end - first));
            if (outlets.givers != null) {
                outlets.givers.add((long) (Long.signum(count) - Long.signum(amount)) * (end - first));
            }
            if (outlets.giving != null && count > 0 && !isListed) {
                isListed = outlets.giving.add(this);
            }
            amount = count;
        }
    }

    /** What the load on vertices with one history leaves of a limit: all that is left, or 1 if anything is. */
    static final class OfVertices extends Supply {
        private final Gate.Inlet outlet;
        private long weight;
        private final Sheet sheet;
        private final long limit;
        private final boolean allOrNothing;

        OfVertices(Gate.Inlet outlet, long weight, Sheet sheet, long limit, boolean allOrNothing) {
            this.outlet = outlet;
            this.weight = weight;
            this.sheet = sheet;
            this.limit = limit;
            this.allOrNothing = allOrNothing;
        }

        /** Makes this stand for another vertex too, if that is like it. */
        boolean absorbs(
                Gate.Inlet otherOutlet,
                long otherWeight,
                Sheet otherSheet,
                long otherLimit,
                boolean otherAllOrNothing) {
            boolean isLike = outlet.equals(otherOutlet)
                    && sheet.stamp() == otherSheet.stamp()
                    && limit == otherLimit
                    && allOrNothing == otherAllOrNothing;
            if (isLike) {
                weight += otherWeight;
                outlet.add(amount * otherWeight);
            }
            return isLike;
        }

        @Override
        void moveTo(long start, long duration) {
            until = sheet.nextChange(start, duration);
            long left = Math.max(0, limit - sheet.peak(0, start, start + duration));
            long measured = allOrNothing ? Math.min(1, left) : left;
            if (measured != amount) {
                outlet.add((measured - amount) * weight);
                amount = measured;
            }
        }
    }
}
