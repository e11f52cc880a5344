package dev.allot.verify;

import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An {@code R_lite} without its grouping: for each rank, the ids of each type. */
final class Holdings {
    private static final int MAX_RANKS = 1 << 22;

    private final Map<Long, Map<String, IdSet>> byRank = new TreeMap<>();

    private Holdings() {}

    /** Reads an {@code R_lite}, or throws {@link InputException} if it is malformed or lists an id twice. */
    static Holdings of(JsonNode entries) {
        Holdings holdings = new Holdings();
        for (JsonNode entry : JsonMeaning.items(entries)) {
            if (entry.size() != 2 || !entry.path("children").isObject()) {
                throw new InputException("not a rank and its children");
            }
            IdSet ranks = JsonMeaning.ids(entry.path("rank"));
            checkCount(ranks.size());
            checkCount(ranks.size() + holdings.byRank.size());
            Map<String, IdSet> children = new TreeMap<>();
            entry.path("children").forEachEntry((type, ids) -> children.put(type, JsonMeaning.ids(ids)));
            ranks.stream().forEach(rank -> holdings.byRank.merge(rank, children, Holdings::combined));
        }
        return holdings;
    }

    List<Long> ranks() {
        return List.copyOf(byRank.keySet());
    }

    /** Refuses to spell out more ranks or hosts than any machine has. */
    static void checkCount(long count) {
        if (count > MAX_RANKS) {
            throw new InputException("too many ranks");
        }
    }

    private static Map<String, IdSet> combined(Map<String, IdSet> first, Map<String, IdSet> second) {
        Map<String, IdSet> both = new TreeMap<>(first);
        second.forEach((type, ids) -> both.merge(type, ids, Holdings::disjointUnion));
        return both;
    }

    private static IdSet disjointUnion(IdSet first, IdSet second) {
        IdSet.Builder builder = new IdSet.Builder();
        for (IdSet part : List.of(first, second)) {
            for (int range = 0; range < part.rangeCount(); range++) {
                builder.addRange(part.rangeStart(range), part.rangeEnd(range));
            }
        }
        IdSet union = builder.build();
        if (union.size() != first.size() + second.size()) {
            throw new InputException("an id is listed twice");
        }
        return union;
    }

    /**
     * Returns lines such as {@code rank 2 has cores 0-3, expected 0-1 (host ash3)}. Ranks that differ alike share a
     * line.
     */
    List<String> differencesFrom(Holdings expected, Supplier<RankHosts> hosts) {
        Set<Long> ranks = new TreeSet<>(byRank.keySet());
        ranks.addAll(expected.byRank.keySet());
        Map<String, IdSet.Builder> ranksByDifference = new LinkedHashMap<>();
        for (long rank : ranks) {
            for (String difference : describe(byRank.get(rank), expected.byRank.get(rank))) {
                ranksByDifference
                        .computeIfAbsent(difference, unused -> new IdSet.Builder())
                        .add(rank);
            }
        }
        List<String> lines = new ArrayList<>();
        ranksByDifference.forEach((difference, builder) -> {
            IdSet alike = builder.build();
            lines.add((alike.size() == 1 ? "rank " + alike + " has " : "ranks " + alike + " have ")
                    + difference
                    + hosts.get().mention(alike));
        });
        return lines;
    }

    private static List<String> describe(@Nullable Map<String, IdSet> got, @Nullable Map<String, IdSet> expected) {
        Map<String, IdSet> held = got == null ? Map.of() : got;
        Map<String, IdSet> wanted = expected == null ? Map.of() : expected;
        Set<String> types = new TreeSet<>(held.keySet());
        types.addAll(wanted.keySet());
        List<String> differences = new ArrayList<>();
        for (String type : types) {
            IdSet heldIds = held.getOrDefault(type, IdSet.EMPTY);
            IdSet wantedIds = wanted.getOrDefault(type, IdSet.EMPTY);
            if (!heldIds.equals(wantedIds)) {
                differences.add((heldIds.isEmpty() ? "no " + type + "s" : type + "s " + heldIds) + ", expected "
                        + (wantedIds.isEmpty() ? "none" : wantedIds.toString()));
            }
        }
        if (differences.isEmpty() && (got == null || expected == null)) {
            differences.add(got == null ? "no entry, expected one" : "an entry, expected none");
        }
        return differences;
    }
}
