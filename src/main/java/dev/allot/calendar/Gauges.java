package dev.allot.calendar;

import dev.allot.inventory.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a request wants of each node, as a gauge for each kind. It serves one calendar. */
public abstract class Gauges<G extends Gauge> {
    private final List<@Nullable G> byKind = new ArrayList<>();

    protected abstract G newGauge(NodeKind kind);

    public final G gauge(NodeKind kind) {
        G gauge = kind.id < byKind.size() ? byKind.get(kind.id) : null;
        return gauge != null ? gauge : add(kind);
    }

    private G add(NodeKind kind) {
        while (byKind.size() <= kind.id) {
            byKind.add(null);
        }
        G gauge = newGauge(kind);
        byKind.set(kind.id, gauge);
        return gauge;
    }
}
