package dev.allot.cli;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import dev.allot.report.Label;
import dev.allot.sim.whatif.NodeDesign;
import dev.allot.sim.whatif.Resize;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the values of {@code --resize}, with the kinds of node that {@code --node-kind} describes. */
final class ResizeLists {
    private final Map<String, NodeDesign> designs = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();

    ResizeLists(List<String> nodeKinds) {
        for (String text : nodeKinds) {
            try {
                NodeDesign design = NodeDesign.parse(text);
                if (designs.put(design.name(), design) != null) {
                    throw new InputException("there is a kind " + design.name() + " already");
                }
            } catch (InputException e) {
                throw new UsageException("--node-kind " + InputException.quote(text) + ": " + e.reason());
            }
        }
    }

    static String firstSubject(String text) {
        return items(text).stream()
                .filter(item -> item.contains("="))
                .map(ResizeLists::subjectOf)
                .findFirst()
                .orElse("");
    }

    /** An amount without a subject has that of the one before it. */
    List<Optional<Resize>> read(String text) {
        List<Optional<Resize>> values = new ArrayList<>();
        String subject = "";
        for (String item : items(text)) {
            subject = item.contains("=") ? subjectOf(item) : subject;
            String amount = item.substring(item.lastIndexOf('=') + 1).strip();
            boolean asIs = amount.equalsIgnoreCase(Label.AS_IS);
            if (subject.isEmpty() && !asIs) {
                throw new UsageException(
                        "--resize " + InputException.quote(text) + " names no type; expected one such as node=+20%");
            }
            try {
                values.add(asIs ? Optional.empty() : Optional.of(resize(subject, amount)));
            } catch (InputException e) {
                throw new UsageException("--resize: " + e.reason());
            }
        }
        return values;
    }

    Resize resize(String typed, String amount) {
        String subject = usual(typed);
        if (!subject.startsWith(Resize.NEW + ":")) {
            return new Resize(subject, amount, null);
        }
        String name = subject.substring(subject.indexOf(':') + 1);
        if (!designs.containsKey(name)) {
            throw new InputException("no --node-kind describes " + InputException.quote(name)
                    + Suggestions.hint(name, designs.keySet()));
        }
        used.add(name);
        return new Resize(subject, amount, designs.get(name));
    }

    void requireEveryKindUsed() {
        designs.keySet().stream()
                .filter(name -> !used.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new UsageException("--node-kind " + name
                            + " has no effect without a count, such as --resize new:" + name + "=+4");
                });
    }

    private static String subjectOf(String item) {
        return usual(item.substring(0, item.lastIndexOf('=')).strip());
    }

    /** Slurm calls a queue a partition. */
    private static String usual(String subject) {
        return subject.replaceFirst("(?i)^partition:", Resize.QUEUE + ":");
    }

    /** The commas of a hostlist part no items. */
    private static List<String> items(String text) {
        List<String> items = new ArrayList<>();
        for (String part : MachineOptions.splitOutsideBrackets(text)) {
            String last = items.isEmpty() ? "" : items.get(items.size() - 1);
            if (last.startsWith(Resize.HOSTS + ":") && !last.contains("=")) {
                items.set(items.size() - 1, last + "," + part);
            } else {
                items.add(part);
            }
        }
        return items;
    }
}
