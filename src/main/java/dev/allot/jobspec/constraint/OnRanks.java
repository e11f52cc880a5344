package dev.allot.jobspec.constraint;

import dev.allot.notation.IdSet;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A node has one of these ranks. With none, this is the constraint that nothing meets. */
record OnRanks(IdSet ranks) implements Constraint {
    @Override
    public BitSet select(NodeDirectory nodes) {
        return nodes.onRanks(ranks);
    }

    @Override
    public Map<String, List<?>> toRfc31() {
        return Map.of("ranks", List.of(ranks.toString()));
    }

    @Override
    public String toString() {
        return "rank:" + (ranks.isEmpty() ? "[]" : ranks);
    }
}
