package dev.allot.match.order;

import dev.allot.match.need.Need;
import dev.allot.match.state.Selection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was chosen on given nodes in a given state. A queue makes the same reservations pass after pass.
 *
 * <p>The invariant: under a policy that goes by scores alone, the picks within a node depend only on the entry and on
 * what is free there for the window, which the hash covers.
 */
public final class PastChoices {
    /** More would outlive the young generation, and cost more to collect than they save. */
    private static final int LEAST_NODES_KEPT = 1 << 12;

    private final Map<Key, Selection> selections = new HashMap<>();
    private final long limit;
    private long nodesKept;

    private static final class Key {
        private final Need need;
        private final long state;

        Key(Need need, long state) {
            this.need = need;
            this.state = state;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.need == need && key.state == state;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(state) + need.signature().hashCode();
        }
    }

    PastChoices(int nodes) {
        limit = Math.max(LEAST_NODES_KEPT, 2L * nodes);
    }

    public @Nullable Selection find(Need need, long state) {
        return selections.get(new Key(need, state));
    }

    public void keep(Need need, long state, int nodes, Selection selection) {
        if (nodesKept + nodes > limit) {
            selections.clear();
            nodesKept = 0;
        }
        nodesKept += nodes;
        selections.put(new Key(need, state), selection);
    }
}
