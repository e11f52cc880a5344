package dev.allot.jobspec.constraint;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A node meets all, or any, of several constraints. Only {@link Constraint#ALWAYS} has fewer than two. */
record Junction(Operator operator, List<Constraint> terms) implements Constraint {
    enum Operator {
        AND,
        OR;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Joins terms, flattening those joined by the same operator and leaving out what always holds. */
    static Constraint of(Operator operator, List<Constraint> terms) {
        List<Constraint> flat = new ArrayList<>();
        for (Constraint term : terms) {
            if (term.isAlways() && operator == Operator.OR) {
                return ALWAYS;
            }
            if (term instanceof Junction inner && inner.operator == operator) {
                flat.addAll(inner.terms);
            } else {
                flat.add(term);
            }
        }
        return switch (flat.size()) {
            case 0 -> ALWAYS;
            case 1 -> flat.get(0);
            default -> new Junction(operator, List.copyOf(flat));
        };
    }

    /** Returns a term's query as it can stand beside an operator. */
    static String grouped(Constraint term) {
        return term instanceof Junction ? "(" + term + ")" : term.toString();
    }

    @Override
    public boolean isAlways() {
        return terms.isEmpty();
    }

    @Override
    public BitSet select(NodeDirectory nodes) {
        BitSet found = operator == Operator.OR ? new BitSet() : nodes.all();
        for (Constraint term : terms) {
            if (operator == Operator.OR) {
                found.or(term.select(nodes));
            } else {
                found.and(term.select(nodes));
            }
        }
        return found;
    }

    @Override
    public Map<String, List<?>> toRfc31() {
        return Map.of(operator.word(), terms.stream().map(Constraint::toRfc31).toList());
    }

    @Override
    public String toString() {
        return terms.stream().map(Junction::grouped).collect(Collectors.joining(" " + operator.word() + " "));
    }
}
