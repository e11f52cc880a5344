package dev.allot.jobspec.io;

import dev.allot.io.Document;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Reads an RFC 31 constraint object. */
public final class ConstraintReader {
    private static final List<String> OPERATORS = List.of("properties", "hostlist", "ranks", "and", "or", "not");

    private final BiConsumer<String, InputException> faults;
    private long hostlistCharacters;

    private ConstraintReader(BiConsumer<String, InputException> faults) {
        this.faults = faults;
    }

    /** Reads a constraint, throwing its first fault. */
    public static Constraint read(Document object) {
        ConstraintReader reader = new ConstraintReader((path, fault) -> {
            throw fault;
        });
        return reader.constraint(object, "");
    }

    /** Hands every fault of a constraint to {@code faults}, with its path, which extends {@code path}. */
    public static void check(Document object, String path, BiConsumer<String, InputException> faults) {
        ConstraintReader reader = new ConstraintReader(faults);
        try {
            reader.constraint(object, path);
        } catch (InputException e) {
            faults.accept(path, e);
        }
    }

    private Constraint constraint(Document object, String path) {
        Map<String, Document> entries = object.allowOnly(OPERATORS).entries();
        if (entries.isEmpty()) {
            return Constraint.ALWAYS;
        }
        if (entries.size() > 1) {
            throw object.error("a constraint has one operator; join " + String.join(", ", entries.keySet())
                    + " in a list under 'and'");
        }
        String operator = entries.keySet().iterator().next();
        Document values = object.require(operator);
        String inner = path + "." + operator;
        return switch (operator) {
            case "properties" -> Constraint.properties(each(values, inner, (value, at) -> property(value)));
            case "hostlist" -> hosts(each(values, inner, (value, at) -> hostlist(value)));
            case "ranks" -> ranks(each(values, inner, (value, at) -> value.as(IdSet::parse)));
            case "and" -> Constraint.allOf(each(values, inner, this::constraint));
            case "or" -> Constraint.anyOf(each(values, inner, this::constraint));
            default -> Constraint.not(Constraint.allOf(each(values, inner, this::constraint)));
        };
    }

    private <T> List<T> each(Document list, String path, BiFunction<Document, String, T> reader) {
        List<T> values = new ArrayList<>();
        List<Document> items = list.items();
        for (int i = 0; i < items.size(); i++) {
            String at = path + "[" + i + "]";
            try {
                values.add(reader.apply(items.get(i), at));
            } catch (InputException e) {
                faults.accept(at, e.at(items.get(i).location()));
            }
        }
        return values;
    }

    private static String property(Document value) {
        // Building a constraint of the name alone checks it, so that a fault has the name's own place.
        Constraint.properties(List.of(value.asString()));
        return value.asString();
    }

    private Hostlist hostlist(Document value) {
        hostlistCharacters += value.asText().length();
        if (hostlistCharacters > Hostlist.MAX_LENGTH) {
            throw value.error("hostlists are longer in all than the limit of " + Hostlist.MAX_LENGTH + " characters");
        }
        return value.as(Hostlist::parse);
    }

    private static Constraint hosts(List<Hostlist> lists) {
        return Constraint.hosts(Hostlist.concat(lists));
    }

    private static Constraint ranks(List<IdSet> sets) {
        IdSet.Builder union = new IdSet.Builder();
        for (IdSet set : sets) {
            for (int i = 0; i < set.rangeCount(); i++) {
                union.addRange(set.rangeStart(i), set.rangeEnd(i));
            }
        }
        return Constraint.ranks(union.build());
    }
}
