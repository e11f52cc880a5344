package dev.allot.jobspec.constraint;

import dev.allot.graph.index.RProperties;
import dev.allot.notation.InputException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A node has every named property, and none of those whose name follows a {@code ^}. */
record HasProperties(List<String> names) implements Constraint {
    HasProperties {
        names = List.copyOf(names);
        for (String name : names) {
            check(name);
        }
    }

    static void check(String written) {
        String name = written.startsWith("^") ? written.substring(1) : written;
        if (name.isEmpty()) {
            throw new InputException("a property needs a name");
        }
        for (int i = 0; i < name.length(); i++) {
            if (RProperties.FORBIDDEN.indexOf(name.charAt(i)) >= 0) {
                throw new InputException(
                        "the property " + InputException.quote(written) + " may not contain " + name.charAt(i));
            }
        }
    }

    @Override
    public BitSet select(NodeDirectory nodes) {
        BitSet found = nodes.all();
        for (String name : names) {
            if (name.startsWith("^")) {
                found.andNot(nodes.withProperty(name.substring(1)));
            } else {
                found.and(nodes.withProperty(name));
            }
        }
        return found;
    }

    @Override
    public Map<String, List<?>> toRfc31() {
        return Map.of("properties", names);
    }

    @Override
    public String toString() {
        String operand = String.join(",", names);
        return (operand.indexOf(':') >= 0 ? "properties:" : "") + QueryScanner.quoted(operand);
    }
}
