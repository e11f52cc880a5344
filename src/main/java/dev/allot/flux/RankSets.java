package dev.allot.flux;

import dev.allot.notation.IdSet;
import java.util.function.LongPredicate;
import tools.jackson.databind.JsonNode;

/** Sets of ranks as Flux sends them. */
final class RankSets {
    private RankSets() {}

    /** Reads an idset; one that is missing is empty. */
    static IdSet of(JsonNode text) {
        return text.isMissingNode() || text.isNull() ? IdSet.EMPTY : IdSet.parse(text.stringValue());
    }

    /** Reads the ranks of an R. */
    static IdSet ofR(JsonNode r) {
        return IdSet.of(r.path("execution")
                .path("R_lite")
                .valueStream()
                .flatMapToLong(entry -> of(entry.path("rank")).stream())
                .toArray());
    }

    static IdSet where(IdSet ranks, LongPredicate test) {
        return IdSet.of(ranks.stream().filter(test).toArray());
    }
}
