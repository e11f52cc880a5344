package dev.allot.match.need;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A jobspec compiled against a graph, for any duration.
 *
 * @param variants the ways to grant it, in order of preference
 * @param needCount the number of entries in all the variants
 * @param contested whether entries can compete anywhere, so that the search must track what it has claimed
 * @param typesWithIds the types of which some entry accepts only certain ids
 * @param exactlyCounted the request's only entry, if that is counted by node and its share is exact
 * @param draws what it draws from other subsystems, which the variants leave out; null if nothing
 * @param filter the nodes that it may use
 */
public record CompiledRequest(
        List<Group> variants,
        int needCount,
        boolean contested,
        BitSet typesWithIds,
        @Nullable Need exactlyCounted,
        @Nullable Draws draws,
        NodeFilter filter) {

    public CompiledRequest on(NodeFilter other) {
        return new CompiledRequest(variants, needCount, contested, typesWithIds, exactlyCounted, draws, other);
    }

    /** Returns the request kept to some nodes; null stands for all. */
    public CompiledRequest among(@Nullable BitSet nodes) {
        return nodes == null ? this : on(filter.among(nodes));
    }
}
