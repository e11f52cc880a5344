package dev.allot.jobspec.validate;

import static dev.allot.notation.InputException.quote;

import dev.allot.io.Document.Kind;
import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.Suggestions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * RFC 25's rules for {@code resources}: {@code [node/]slot/[core;gpu]}, with the node and the GPU optional.
 *
 * <p>An outer slot is one above {@code node} or {@code ssd}. Whether or not it is allowed, what lies beneath it is
 * checked in the same way.
 */
final class V1ResourceRules {
    private static final List<String> TYPES = List.of("node", "slot", "core", "gpu");

    /** Where an entry can stand: the types allowed there, each at most once, and the one that must be there. */
    private enum Place {
        TOP("'resources'", "", "node", "slot"),
        OUTER_SLOT("an outer slot", "", "node", "ssd", "slot"),
        NODE("a node", "slot", "slot"),
        TASK_SLOT("a slot", "core", "core", "gpu"),
        LEAF("a core, gpu or ssd", "");

        private final String description;
        private final String required;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> allowed;

        Place(String description, String required, String... allowed) {
            this.description = description;
            this.required = required;
            this.allowed = List.of(allowed);
        }
    }

    private final boolean outerSlots;
    private int nodeEntries;
    private Optional<BigInteger> nodes = Optional.empty();
    private Optional<BigInteger> slots = Optional.empty();

    V1ResourceRules(boolean outerSlots) {
        this.outerSlots = outerSlots;
    }

    /** Returns how many nodes are asked for in all, if the jobspec says. */
    Optional<BigInteger> nodes() {
        return nodes;
    }

    /** Returns how many task slots are asked for in all, if the jobspec says. */
    Optional<BigInteger> slots() {
        return slots;
    }

    void check(List<Node> resources) {
        if (resources.size() > 1) {
            resources
                    .get(1)
                    .error(Rule.V1_RESOURCES, "V1 allows exactly one entry in 'resources', not " + resources.size());
        }
        for (Node entry : resources) {
            checkEntries(List.of(entry), Place.TOP, Optional.of(BigInteger.ONE));
        }
    }

    /** Checks the entries of one list, of which the entries above make {@code copies}. */
    private void checkEntries(List<Node> entries, Place place, Optional<BigInteger> copies) {
        List<String> seen = new ArrayList<>();
        for (Node entry : entries) {
            Optional<String> type = entry.string("type");
            if (type.isPresent()) {
                checkPlace(entry, type.get(), place, seen);
                checkKeys(entry, type.get());
                Optional<BigInteger> count =
                        entry.child("count").flatMap(Node::positive).map(BigInteger::valueOf);
                checkInside(entry, type.get(), place, copies.flatMap(above -> count.map(above::multiply)));
            }
        }
    }

    private void checkPlace(Node entry, String type, Place place, List<String> seen) {
        Node at = entry.child("type").orElseThrow();
        if (!TYPES.contains(type) && !(outerSlots && type.equals("ssd"))) {
            at.error(
                    Rule.V1_RESOURCES,
                    "V1 has only the types node, slot, core and gpu, not " + quote(type)
                            + Suggestions.hint(type, TYPES));
        } else if (!place.allowed.contains(type)) {
            at.error(Rule.V1_RESOURCES, "in V1, " + place.description + " may not hold " + quote(type));
        } else if (type.equals("node") ? ++nodeEntries > 1 : seen.contains(type) && place != Place.OUTER_SLOT) {
            at.error(Rule.V1_RESOURCES, "V1 allows one entry of type " + quote(type) + " here");
        } else if (!seen.contains(type)) {
            seen.add(type);
        }
    }

    private static void checkKeys(Node entry, String type) {
        entry.child("count")
                .filter(count -> count.value().is(Kind.STRING) || count.value().is(Kind.MAPPING))
                .ifPresent(count -> count.error(Rule.V1_COUNT, "a V1 count is one whole number, not " + count.value()));
        entry.reportKey("id", Severity.ERROR, Rule.V1_KEY, "V1 has no 'id'");
        if (type.equals("slot")) {
            entry.reportKey(
                    "exclusive",
                    Severity.WARNING,
                    Rule.V1_KEY,
                    "RFC 25's text allows 'exclusive' only on a node, though its schema allows it on a slot");
        } else if (type.equals("core") || type.equals("gpu")) {
            entry.reportKey("exclusive", Severity.ERROR, Rule.V1_KEY, "V1 allows 'exclusive' only on a node");
        }
    }

    private void checkInside(Node entry, String type, Place place, Optional<BigInteger> copies) {
        switch (type) {
            case "node" -> {
                nodes = copies;
                checkWith(entry, Place.NODE, copies);
            }
            case "slot" -> checkSlot(entry, place, copies);
            case "core", "gpu", "ssd" -> checkWith(entry, Place.LEAF, copies);
            // The type is reported already, and V1 does not say what it may hold; look for what V1 does know.
            default ->
                entry.items("with").stream()
                        .filter(inner -> inner.string("type")
                                .filter(Place.TOP.allowed::contains)
                                .isPresent())
                        .forEach(inner -> checkEntries(List.of(inner), Place.TOP, copies));
        }
    }

    private void checkSlot(Node slot, Place place, Optional<BigInteger> copies) {
        boolean aboveNode = hasBeneath(slot, "node");
        if (aboveNode && !outerSlots) {
            slot.error(
                    Rule.V1_OUTER_SLOT,
                    "a slot above node breaks V1, although schedulers can match it and flux-core 0.88 runs it;"
                            + " --allow-outer-slots accepts it");
        }
        if (aboveNode || (place == Place.OUTER_SLOT && !hasBeneath(slot, "core"))) {
            checkWith(slot, Place.OUTER_SLOT, copies);
        } else if (place == Place.OUTER_SLOT) {
            slot.error(Rule.V1_RESOURCES, "in V1, a slot of cores inside an outer slot must stand beneath the node");
        } else {
            slots = copies;
            checkWith(slot, Place.TASK_SLOT, copies);
        }
    }

    private void checkWith(Node entry, Place inside, Optional<BigInteger> copies) {
        List<Node> with = entry.items("with");
        if (!inside.required.isEmpty() && with.stream().noneMatch(inner -> isOfType(inner, inside.required))) {
            entry.error(Rule.V1_RESOURCES, "in V1, " + inside.description + " must hold a " + inside.required);
        }
        checkEntries(with, inside, copies);
    }

    private static boolean hasBeneath(Node entry, String type) {
        return entry.items("with").stream().anyMatch(inner -> isOfType(inner, type) || hasBeneath(inner, type));
    }

    private static boolean isOfType(Node entry, String type) {
        return entry.string("type").equals(Optional.of(type));
    }
}
