package dev.allot.match.order;

import dev.allot.graph.index.Topology;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memos of the kinds of entry most recently matched against the whole machine, by signature. */
final class Memos {
    private static final int KEPT = 256;

    private final Map<String, Memo> fromTop = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Memo> fromRoot = new LinkedHashMap<>(16, 0.75f, true);

    /** Returns a memo, up to date, or null if there is none. */
    @Nullable
    Memo find(String signature, int scope) {
        Memo memo = of(scope).get(signature);
        if (memo != null) {
            memo.catchUp();
        }
        return memo;
    }

    <T extends Memo> T keep(String signature, int scope, T memo) {
        Map<String, Memo> memos = of(scope);
        if (memos.size() == KEPT) {
            memos.remove(memos.keySet().iterator().next());
        }
        memos.put(signature, memo);
        return memo;
    }

    private Map<String, Memo> of(int scope) {
        return scope == Topology.TOP ? fromTop : fromRoot;
    }
}
