package dev.allot.jobspec;

import dev.allot.jobspec.io.Vocabulary;
import dev.allot.notation.Count;
import dev.allot.notation.IdSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a jobspec's resource tree. Immutable.
 *
 * @param count how many vertices, or how much of a pool, beneath each match of the entry above
 * @param unit the unit of {@code count}; null means the pool's own
 * @param exclusive null when the jobspec does not say: true inside a slot, and false outside
 * @param ids the vertex ids that may match; null means any
 * @param with what must lie somewhere beneath each match
 */
public record Resource(
        String type,
        Count count,
        @Nullable String unit,
        @Nullable Boolean exclusive,
        @Nullable String label,
        @Nullable IdSet ids,
        List<Resource> with) {

    /** Copies the list. */
    public Resource {
        with = List.copyOf(with);
    }

    /** Returns whether this entry groups others, as a {@code slot} or an {@code xor_slot}, and names no vertex. */
    public boolean isSlot() {
        return Vocabulary.isSlot(type);
    }
}
