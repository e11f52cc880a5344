package dev.allot.jobspec.constraint;

import dev.allot.notation.Hostlist;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A node is one of these hosts. */
record OnHosts(Hostlist hosts) implements Constraint {
    @Override
    public BitSet select(NodeDirectory nodes) {
        return nodes.onHosts(hosts);
    }

    @Override
    public Map<String, List<?>> toRfc31() {
        return Map.of("hostlist", List.of(hosts.toString()));
    }

    @Override
    public String toString() {
        return "host:" + QueryScanner.quoted(hosts.toString());
    }
}
