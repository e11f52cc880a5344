package dev.allot.calendar;

import dev.allot.inventory.NodeKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a request wants of each node, as a gauge for each kind. It serves one calendar. */
public abstract class Gauges<G extends Gauge> {
    private @Nullable Gauge[] byKind = new Gauge[2];

    /** Returns a text that is equal for requests to which the same nodes give the same. */
    public abstract String signature();

    /** Returns true only if a node gives as much as it would when idle, or else nothing. */
    public boolean isAllOrNothing() {
        return false;
    }

    protected abstract G newGauge(NodeKind kind);

    @SuppressWarnings("unchecked") // Only newGauge fills the array.
    public final G gauge(NodeKind kind) {
        Gauge gauge = kind.id < byKind.length ? byKind[kind.id] : null;
        return gauge != null ? (G) gauge : add(kind);
    }

    private G add(NodeKind kind) {
        G gauge = newGauge(kind);
        byKind = kind.id < byKind.length ? byKind : Arrays.copyOf(byKind, 2 * kind.id);
        byKind[kind.id] = gauge;
        return gauge;
    }
}
