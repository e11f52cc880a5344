package dev.allot.jobspec.constraint;

import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A node does not meet another constraint. */
record Negation(Constraint term) implements Constraint {
    @Override
    public BitSet select(NodeDirectory nodes) {
        BitSet rest = nodes.all();
        rest.andNot(term.select(nodes));
        return rest;
    }

    @Override
    public Map<String, List<?>> toRfc31() {
        return Map.of("not", List.of(term.toRfc31()));
    }

    @Override
    public String toString() {
        return "not " + Junction.grouped(term);
    }
}
