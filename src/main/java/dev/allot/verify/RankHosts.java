package dev.allot.verify;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** The host of each rank, as far as it is known. */
record RankHosts(Map<Long, String> byRank) {
    static final RankHosts UNKNOWN = new RankHosts(Map.of());

    /** Reads the execution parts of some Rs, in which the node list follows the ranks upward. The last wins. */
    static RankHosts of(JsonNode... executions) {
        Map<Long, String> byRank = new HashMap<>();
        for (JsonNode execution : executions) {
            byRank.putAll(read(execution));
        }
        return new RankHosts(byRank);
    }

    private static Map<Long, String> read(JsonNode execution) {
        try {
            List<Long> ranks = Holdings.of(execution.path("R_lite")).ranks();
            List<String> hosts = JsonMeaning.hostsOf(execution.path("nodelist"));
            Map<Long, String> byRank = new HashMap<>();
            for (int i = 0; ranks.size() == hosts.size() && i < ranks.size(); i++) {
                byRank.put(ranks.get(i), hosts.get(i));
            }
            return byRank;
        } catch (InputException malformed) {
            return Map.of();
        }
    }

    /** Returns a supplier that asks {@code costly} at most once. */
    static Supplier<RankHosts> once(Supplier<RankHosts> costly) {
        List<RankHosts> found = new ArrayList<>();
        return () -> {
            if (found.isEmpty()) {
                found.add(costly.get());
            }
            return found.get(0);
        };
    }

    /** Returns, say, {@code " (hosts ash[1-2])"}, or nothing if none of the ranks is known. */
    String mention(IdSet ranks) {
        List<String> hosts =
                ranks.stream().filter(byRank::containsKey).mapToObj(byRank::get).toList();
        return hosts.isEmpty() ? "" : (hosts.size() == 1 ? " (host " : " (hosts ") + Hostlist.of(hosts) + ")";
    }
}
