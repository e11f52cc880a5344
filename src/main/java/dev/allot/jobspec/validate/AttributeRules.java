package dev.allot.jobspec.validate;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.jobspec.io.ConstraintReader;
import dev.allot.jobspec.io.PerResource;
import dev.allot.jobspec.io.Vocabulary;
import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** RFC 14's rules for {@code attributes}. */
final class AttributeRules {
    private static final List<String> DEPENDENCY_KEYS = List.of("scheme", "value");

    /** Sorted, so that a suggestion is the same on every run. */
    private static final Map<String, Consumer<Node>> SYSTEM_ATTRIBUTES = new TreeMap<>(Map.ofEntries(
            attribute("bank", Node::checkString),
            attribute("constraints", AttributeRules::checkConstraints),
            attribute("cwd", AttributeRules::checkDirectory),
            attribute("dependencies", AttributeRules::checkDependencies),
            attribute("duration", AttributeRules::checkSeconds),
            attribute("environment", AttributeRules::checkEnvironment),
            attribute("files", Node::checkMapping),
            attribute("job", AttributeRules::checkJob),
            attribute("preemptible-after", AttributeRules::checkSeconds),
            attribute("project", Node::checkString),
            attribute("queue", Node::checkString),
            attribute("shell", AttributeRules::checkShell)));

    private AttributeRules() {}

    private static Map.Entry<String, Consumer<Node>> attribute(String key, Consumer<Node> check) {
        return Map.entry(key, check);
    }

    static void check(Node attributes) {
        if (attributes.checkMapping()) {
            attributes.allowOnly(Vocabulary.ATTRIBUTE_KEYS, Severity.ERROR);
            attributes.child("user").ifPresent(Node::checkMapping);
            attributes.child("system").filter(Node::checkMapping).ifPresent(AttributeRules::checkSystem);
        }
    }

    private static void checkSystem(Node system) {
        // RFC 14: an unrecognized system attribute triggers no more than a warning.
        system.allowOnly(List.copyOf(SYSTEM_ATTRIBUTES.keySet()), Severity.WARNING);
        SYSTEM_ATTRIBUTES.forEach((key, check) -> system.child(key).ifPresent(check));
    }

    private static void checkSeconds(Node seconds) {
        seconds.check(Rule.ATTRIBUTE, value -> Durations.ofSeconds(value.asDecimal()));
    }

    private static void checkDirectory(Node cwd) {
        if (cwd.checkString().filter(path -> !path.startsWith("/")).isPresent()) {
            cwd.error(Rule.ATTRIBUTE, "'cwd' must be an absolute path");
        }
    }

    /** A null value unsets its variable. */
    static void checkEnvironment(Node environment) {
        environment.checkMapping();
        for (String name : environment.keys()) {
            environment
                    .child(name)
                    .filter(value -> !value.value().is(Kind.NULL))
                    .ifPresent(Node::checkString);
        }
    }

    private static void checkJob(Node job) {
        job.checkMapping();
        job.keys().forEach(key -> job.child(key).ifPresent(Node::checkString));
    }

    private static void checkShell(Node shell) {
        shell.checkMapping();
        shell.child("options")
                .filter(Node::checkMapping)
                .flatMap(options -> options.child(PerResource.KEY))
                .ifPresent(AttributeRules::checkPerResource);
    }

    /** No RFC defines the option, so a fault in it leaves the jobspec valid. */
    private static void checkPerResource(Node option) {
        try {
            PerResource.read(option.value());
        } catch (InputException e) {
            option.warn(Rule.ATTRIBUTE, "the Flux job shell will refuse this: " + e.reason());
        }
    }

    private static void checkDependencies(Node list) {
        list.check(Rule.VALUE_TYPE, Document::items);
        for (Node dependency : list.items()) {
            if (dependency.checkMapping()) {
                // A scheme may define further keys, so none counts as a misspelling.
                DEPENDENCY_KEYS.forEach(
                        key -> dependency.require(key, List.of()).ifPresent(Node::checkString));
            }
        }
    }

    private static void checkConstraints(Node constraints) {
        ConstraintReader.check(
                constraints.value(),
                constraints.path(),
                (path, fault) -> constraints.findings().add(Problem.of(Rule.CONSTRAINT, path, fault)));
    }
}
