package dev.allot.site;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.List;
import java.util.function.Function;

/** The nodes that run no job and count in no figure, whichever graph has them: by name or by rank. */
public record Exclusion(Hostlist hosts, IdSet ranks) {
    public static final Exclusion NONE = new Exclusion(Hostlist.of(List.of()), IdSet.EMPTY);

    /** Reads an idset, or else a hostlist. */
    public static Exclusion parse(String text, Function<String, Hostlist> hostlist) {
        return text.matches("[\\[\\]\\d,-]*")
                ? new Exclusion(NONE.hosts, IdSet.parse(text))
                : new Exclusion(hostlist.apply(text), IdSet.EMPTY);
    }

    public long size() {
        return hosts.size() + ranks.size();
    }

    public Constraint nodes() {
        return ranks.isEmpty() ? Constraint.hosts(hosts) : Constraint.ranks(ranks);
    }

    @Override
    public String toString() {
        return ranks.isEmpty() ? hosts.toString() : "rank " + ranks;
    }
}
