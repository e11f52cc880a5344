package dev.allot.jobspec.validate;

import static dev.allot.jobspec.io.Vocabulary.RANGE_KEYS;
import static dev.allot.jobspec.io.Vocabulary.RESOURCE_KEYS;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.jobspec.io.Quantities;
import dev.allot.jobspec.io.Vocabulary;
import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** RFC 14's rules for {@code resources}. */
final class ResourceRules {
    private final SlotIndex slots;
    private final Map<String, Node> labels = new HashMap<>();

    ResourceRules(SlotIndex slots) {
        this.slots = slots;
    }

    void check(Node list) {
        for (Node entry : list.requireItems("resource")) {
            if (entry.checkMapping()) {
                checkEntry(entry);
            }
        }
    }

    private void checkEntry(Node entry) {
        entry.allowOnly(RESOURCE_KEYS, Severity.ERROR);
        String type =
                entry.require("type", RESOURCE_KEYS).flatMap(Node::checkString).orElse("");
        entry.require("count", RESOURCE_KEYS).ifPresent(count -> checkCount(count, entry));
        entry.child("unit").ifPresent(Node::checkString);
        entry.child("exclusive").ifPresent(flag -> flag.check(Rule.VALUE_TYPE, Document::asBoolean));
        entry.child("id").ifPresent(ResourceRules::checkIds);
        boolean slot = Vocabulary.isSlot(type);
        Optional<String> label =
                (slot ? entry.require("label", RESOURCE_KEYS) : entry.child("label")).flatMap(this::checkLabel);
        int firstInside = slots.addEntry(type);
        (slot ? entry.require("with", RESOURCE_KEYS) : entry.child("with")).ifPresent(this::check);
        if (slot && label.isPresent()) {
            slots.addSlot(label.get(), firstInside);
        }
    }

    private Optional<String> checkLabel(Node label) {
        Optional<String> name = label.checkString();
        name.map(text -> labels.putIfAbsent(text, label))
                .ifPresent(first -> label.error(
                        Rule.UNIQUE_LABEL,
                        "the label " + InputException.quote(name.orElseThrow()) + " is already used at "
                                + first.path()));
        return name;
    }

    /** RFC 14 leaves the form of an id open, so one that is no idset is valid but cannot be matched. */
    private static void checkIds(Node id) {
        try {
            id.checkString().ifPresent(IdSet::parse);
        } catch (InputException e) {
            id.warn(Rule.ID, "only an idset can be matched: " + e.reason());
        }
    }

    private static void checkCount(Node count, Node entry) {
        if (Vocabulary.asksForNoGpus(entry.value())) {
            count.warn(Rule.COUNT, "a count must be at least 1, though Flux takes 0 GPUs to mean none");
        } else if (!count.value().is(Kind.MAPPING) || checkRangeKeys(count)) {
            count.check(Rule.COUNT, Quantities::count);
        }
    }

    /** Checks each key of a range apart, and returns whether they are sound enough to be judged together. */
    private static boolean checkRangeKeys(Node range) {
        range.allowOnly(RANGE_KEYS, Severity.ERROR);
        boolean sound = range.require("min", RANGE_KEYS).isPresent() && RANGE_KEYS.containsAll(range.keys());
        for (String key : List.of("min", "max", "operand")) {
            sound &= range.child(key)
                    .map(number ->
                            number.check(Rule.COUNT, Document::asPositiveLong).isPresent())
                    .orElse(true);
        }
        sound &= range.child("operator")
                .map(operator ->
                        operator.check(Rule.COUNT, Quantities::operator).isPresent())
                .orElse(true);
        boolean stepped = range.child("operator").isPresent();
        if (sound
                && stepped == range.child("operand").isPresent()
                && stepped != range.child("max").isPresent()) {
            range.warn(
                    Rule.COUNT,
                    "RFC 14's text allows this range, but its schema and Fluxion want all or none of"
                            + " 'max', 'operator' and 'operand'");
        }
        return sound;
    }
}
