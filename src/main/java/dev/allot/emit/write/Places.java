package dev.allot.emit.write;

import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/**
 * An ordered list of vertices in the compact form that canonical R prints: for each container in turn, each id in
 * turn, each {@code repeat} times. A container is a host or a parent's path; a node is its own, and has no ids.
 */
final class Places {
    private final List<String> containers = new ArrayList<>();
    private final List<Long> ranks = new ArrayList<>();
    private final List<Long> ids = new ArrayList<>();
    private long repeat = 1;

    Places onHost(String host, long rank) {
        containers.add(host);
        ranks.add(rank);
        return this;
    }

    Places under(String path) {
        containers.add(path);
        return this;
    }

    Places withId(long id) {
        ids.add(id);
        return this;
    }

    /** Returns whether this list followed by {@code next} still has the compact form. */
    boolean canAppend(Places next) {
        return isRepeatedBy(next) || takesIdsOf(next) || takesContainersOf(next);
    }

    void append(Places next) {
        if (isRepeatedBy(next)) {
            repeat += next.repeat;
        } else if (takesIdsOf(next)) {
            ids.addAll(next.ids);
        } else {
            containers.addAll(next.containers);
            ranks.addAll(next.ranks);
        }
    }

    private boolean isRepeatedBy(Places next) {
        return ids.size() == 1 && ids.equals(next.ids) && hasTheContainerOf(next);
    }

    private boolean takesIdsOf(Places next) {
        return repeat == next.repeat && hasTheContainerOf(next) && ascends(ids, next.ids);
    }

    private boolean takesContainersOf(Places next) {
        return repeat == next.repeat
                && !containers.isEmpty()
                && !next.containers.isEmpty()
                && ids.equals(next.ids)
                && ((ranks.isEmpty() && next.ranks.isEmpty()) || ascends(ranks, next.ranks));
    }

    private boolean hasTheContainerOf(Places next) {
        return containers.size() <= 1 && containers.equals(next.containers);
    }

    private static boolean ascends(List<Long> first, List<Long> second) {
        return !first.isEmpty() && !second.isEmpty() && first.get(first.size() - 1) < second.get(0);
    }

    /** Adds the hosts of this list to a map by rank. */
    void addHostsTo(SortedMap<Long, String> hosts) {
        for (int i = 0; i < ranks.size(); i++) {
            hosts.put(ranks.get(i), containers.get(i));
        }
    }

    void appendTo(StringBuilder out) {
        if (!ranks.isEmpty()) {
            Json.field(out, "hosts", Hostlist.of(containers).toString());
            Json.field(out, "ranks", idSet(ranks));
        } else if (!containers.isEmpty()) {
            Json.field(out, "under", Hostlist.of(containers).toString());
        }
        if (!ids.isEmpty()) {
            Json.field(out, "ids", idSet(ids));
        }
        if (repeat > 1) {
            Json.key(out, "repeat").append(repeat);
        }
    }

    private static String idSet(List<Long> values) {
        return IdSet.of(values.stream().mapToLong(Long::longValue).toArray()).toString();
    }
}
