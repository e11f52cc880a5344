package dev.allot.match.need;

import java.util.BitSet;
import java.util.List;

/**
 * A jobspec's resources compiled against a graph, for any duration and constraint.
 *
 * @param variants the ways to grant it, in order of preference
 * @param needCount the number of entries in all the variants
 * @param contested whether entries can compete anywhere, so that the search must track what it has claimed
 * @param typesWithIds the types of which some entry accepts only certain ids
 */
public record CompiledRequest(List<Group> variants, int needCount, boolean contested, BitSet typesWithIds) {}
