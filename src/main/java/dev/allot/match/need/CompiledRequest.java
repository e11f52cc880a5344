package dev.allot.match.need;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A jobspec's resources compiled against a graph, for any duration and constraint.
 *
 * @param variants the ways to grant it, in order of preference
 * @param needCount the number of entries in all the variants
 * @param contested whether entries can compete anywhere, so that the search must track what it has claimed
 * @param typesWithIds the types of which some entry accepts only certain ids
 * @param exactlyCounted the request's only entry, if that is counted by node and its share is exact
 */
public record CompiledRequest(
        List<Group> variants,
        int needCount,
        boolean contested,
        BitSet typesWithIds,
        @Nullable Need exactlyCounted) {}
