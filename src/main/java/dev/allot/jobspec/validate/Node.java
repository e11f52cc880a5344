package dev.allot.jobspec.validate;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A value under inspection, with its path and somewhere to report to.
 *
 * <p>No method throws. Those named {@code check}, {@code require} and {@code allow} report what is wrong; the others
 * find nothing in a value of the wrong kind, so that a rule can pass over what another rule has reported.
 */
record Node(Document value, Supplier<String> lazyPath, ProblemLog findings) {

    /** Returns the way to this value. Only the few values that are reported pay for spelling it. */
    String path() {
        return lazyPath.get();
    }

    Optional<Node> child(String key) {
        return Optional.ofNullable(entries().get(key)).map(child -> new Node(child, () -> pathTo(key), findings));
    }

    private String pathTo(String key) {
        String path = path();
        return path.equals(Problem.ROOT) ? key : path + "." + key;
    }

    List<String> keys() {
        return List.copyOf(entries().keySet());
    }

    /** Returns the items of a list. */
    List<Node> items() {
        List<Document> items = value.is(Kind.LIST) ? value.items() : List.of();
        return IntStream.range(0, items.size())
                .mapToObj(i -> new Node(items.get(i), () -> path() + "[" + i + "]", findings))
                .toList();
    }

    /** Returns the items of the list under a key. */
    List<Node> items(String key) {
        return child(key).map(Node::items).orElse(List.of());
    }

    /** Returns the string under a key. */
    Optional<String> string(String key) {
        return child(key).map(Node::value).filter(text -> text.is(Kind.STRING)).map(Document::asString);
    }

    /** Returns this value if it is a whole number of at least 1. */
    Optional<Long> positive() {
        try {
            return Optional.of(value.asPositiveLong());
        } catch (InputException reportedElsewhere) {
            return Optional.empty();
        }
    }

    /** Reads this value, and reports the reader's fault as an error. */
    <T> Optional<T> check(Rule rule, Function<Document, T> reader) {
        try {
            return Optional.of(reader.apply(value));
        } catch (InputException e) {
            findings.add(Problem.of(rule, path(), e.at(value.location())));
            return Optional.empty();
        }
    }

    boolean checkMapping() {
        return check(Rule.VALUE_TYPE, Document::entries).isPresent();
    }

    Optional<String> checkString() {
        return check(Rule.VALUE_TYPE, Document::asString);
    }

    /** Returns the items of a list that must have at least one. */
    List<Node> requireItems(String what) {
        if (check(Rule.VALUE_TYPE, Document::items).filter(List::isEmpty).isPresent()) {
            error(Rule.EMPTY_LIST, "must list at least one " + what);
        }
        return items();
    }

    /** Returns the value under a key that must be there. A misspelling of it is left to {@link #allowOnly}. */
    Optional<Node> require(String key, List<String> known) {
        Optional<Node> child = child(key);
        boolean misspelt = child.isEmpty()
                && keys().stream()
                        .anyMatch(other -> Suggestions.nearest(other, known).equals(Optional.of(key)));
        if (child.isEmpty() && !misspelt) {
            error(Rule.MISSING_KEY, "missing key " + InputException.quote(key));
        }
        return child;
    }

    void allowOnly(List<String> known, Severity severity) {
        for (String key : keys()) {
            if (!known.contains(key)) {
                reportKey(key, severity, Rule.UNKNOWN_KEY, Suggestions.unknown("key", key, known));
            }
        }
    }

    /** Reports a key, if it is there. */
    void reportKey(String key, Severity severity, Rule rule, String message) {
        child(key)
                .ifPresent(child ->
                        findings.add(new Problem(severity, rule, child.value.keyLocation(), child.path(), message)));
    }

    void error(Rule rule, String message) {
        findings.add(new Problem(Severity.ERROR, rule, value.location(), path(), message));
    }

    void warn(Rule rule, String message) {
        findings.add(new Problem(Severity.WARNING, rule, value.location(), path(), message));
    }

    private Map<String, Document> entries() {
        return value.is(Kind.MAPPING) ? value.entries() : Map.of();
    }
}
