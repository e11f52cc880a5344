package dev.allot.jobspec.validate;

import static dev.allot.notation.InputException.quote;

import dev.allot.io.Document;
import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** RFC 14's rules for {@code tasks}. */
final class TaskRules {
    private static final List<String> COUNT_KEYS = List.of("per_slot", "per_resource", "total");
    private static final List<String> TASK_KEYS = List.of("command", "slot", "count", "distribution", "attributes");
    private static final List<String> PER_RESOURCE_KEYS = List.of("type", "count");

    /** Looking for the nearest of more labels than this, for every task, would take too long. */
    private static final int MAX_LABELS_TO_SUGGEST = 50;

    private final SlotIndex slots;

    TaskRules(SlotIndex slots) {
        this.slots = slots;
    }

    void check(Node list) {
        for (Node task : list.requireItems("task")) {
            if (task.checkMapping()) {
                checkTask(task);
            }
        }
    }

    private void checkTask(Node task) {
        task.allowOnly(TASK_KEYS, Severity.ERROR);
        task.require("command", TASK_KEYS)
                .ifPresent(command -> command.requireItems("word").forEach(Node::checkString));
        task.require("slot", TASK_KEYS)
                .ifPresent(slot -> slot.checkString().ifPresent(label -> checkSlot(slot, label)));
        task.require("count", TASK_KEYS).filter(Node::checkMapping).ifPresent(count -> checkCount(count, task));
        task.child("distribution").ifPresent(Node::checkString);
        task.child("attributes")
                .filter(Node::checkMapping)
                .flatMap(attributes -> attributes.child("environment"))
                .ifPresent(AttributeRules::checkEnvironment);
    }

    private void checkSlot(Node slot, String label) {
        Set<String> labels = slots.labels();
        if (labels.contains(label)) {
            return;
        }
        String message = "no slot has the label " + quote(label);
        if (labels.size() == 1) {
            // Flux's own examples of valid jobspecs do this, and there is no doubt which slot is meant.
            slot.warn(
                    Rule.TASK_SLOT,
                    message + "; the only slot is " + quote(labels.iterator().next()));
        } else {
            slot.error(
                    Rule.TASK_SLOT,
                    labels.size() > MAX_LABELS_TO_SUGGEST ? message : message + Suggestions.hint(label, labels));
        }
    }

    private void checkCount(Node count, Node task) {
        // RFC 14 reserves other keys for extensions.
        count.allowOnly(COUNT_KEYS, Severity.WARNING);
        if (count.keys().stream().filter(COUNT_KEYS::contains).count() != 1) {
            count.error(Rule.TASK_COUNT, "must have exactly one of 'per_slot', 'per_resource' and 'total'");
        }
        for (String key : List.of("per_slot", "total")) {
            count.child(key).ifPresent(number -> number.check(Rule.TASK_COUNT, Document::asPositiveLong));
        }
        count.child("per_resource")
                .filter(Node::checkMapping)
                .ifPresent(perResource -> checkPerResource(perResource, task.string("slot")));
    }

    private void checkPerResource(Node perResource, Optional<String> label) {
        perResource.allowOnly(PER_RESOURCE_KEYS, Severity.ERROR);
        perResource
                .require("count", PER_RESOURCE_KEYS)
                .ifPresent(number -> number.check(Rule.TASK_COUNT, Document::asPositiveLong));
        Optional<Node> type = perResource.require("type", PER_RESOURCE_KEYS);
        Optional<String> name = type.flatMap(Node::checkString);
        if (name.isPresent() && label.isPresent() && slots.lacks(label.get(), name.get())) {
            type.orElseThrow()
                    .error(Rule.TASK_COUNT, "the slot " + quote(label.get()) + " names no " + quote(name.get()));
        }
    }
}
