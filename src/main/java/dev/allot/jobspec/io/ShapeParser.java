package dev.allot.jobspec.io;

import static dev.allot.jobspec.io.ShapeScanner.valueAt;
import static dev.allot.notation.InputException.quote;

import dev.allot.io.Document;
import dev.allot.notation.Count;
import dev.allot.notation.SyntaxException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A recursive-descent parser for RFC 46, with a method for each rule of its grammar. */
final class ShapeParser {
    /** The label of a lone slot, as in Flux. */
    private static final String DEFAULT_LABEL = "task";

    /** RFC 14 makes these strings, so {@code id:3} is no number. */
    private static final List<String> STRING_KEYS = List.of("id", "label", "unit");

    private static final List<String> STRUCTURAL_KEYS = List.of("type", "count", "with");
    private static final Pattern JSON_NUMBER =
            Pattern.compile("-?(0|[1-9]\\d{0,40})(\\.\\d{1,40})?([eE][-+]?\\d{1,4})?");

    private final String text;
    private final boolean lenient;
    private final ShapeScanner in;
    private final Set<String> labels = new HashSet<>();
    private final List<String> taskSlots = new ArrayList<>();
    private int slots;
    private int firstUnlabelledSlot = -1;

    /** With {@code lenient}, one of several slots may go without a label. */
    ShapeParser(String text, boolean lenient) {
        this.text = text;
        this.lenient = lenient;
        this.in = new ShapeScanner(text);
    }

    Shape shape() {
        Document resources = list();
        if (in.sees(';')) {
            throw in.error(in.position(), "a list of several resources needs square brackets, as in [a;b]");
        }
        if (!in.atEnd()) {
            throw in.expected("the end of the shape");
        }
        return new Shape(text, resources, List.copyOf(taskSlots));
    }

    private Document list() {
        in.descend();
        int start = in.position();
        List<Document> vertices = new ArrayList<>();
        boolean bracketed = in.accept('[');
        do {
            vertices.add(vertex());
        } while (bracketed && in.accept(';'));
        if (bracketed) {
            in.expect(']', "';' or ']'");
        }
        in.ascend();
        return valueAt(start, vertices);
    }

    private Document vertex() {
        int start = in.position();
        String type = in.string("a resource type");
        Entries entries = new Entries();
        entries.put(start, "type", type);
        entries.put(start, "count", in.accept('=') ? count() : 1);
        if (Vocabulary.isSlot(type)) {
            slot(start, entries);
        } else {
            if (in.accept('{')) {
                items(entries, true);
            }
            if (in.accept('/')) {
                entries.put(start, "with", list());
            }
        }
        return entries.toDocument(start);
    }

    private void slot(int start, Entries entries) {
        String label = DEFAULT_LABEL;
        boolean labelled = in.accept('{');
        if (labelled) {
            label = label(entries);
        } else if (firstUnlabelledSlot < 0) {
            firstUnlabelledSlot = start;
            while (lenient && text.contains("{" + label)) {
                label = "other-" + label;
            }
            entries.put(start, "label", label);
        }
        boolean isExcused = lenient && (labelled || firstUnlabelledSlot == start);
        if (++slots > 1 && firstUnlabelledSlot >= 0 && !isExcused) {
            throw in.error(firstUnlabelledSlot, "a shape with several slots must label each one, as in slot{name}");
        }
        in.expect('/', "'/' and what the slot holds");
        int slotsAbove = slots;
        entries.put(start, "with", list());
        if (slots == slotsAbove) {
            taskSlots.add(label);
        }
    }

    /** Reads the rest of a slot's braces, and returns the label that opens them. */
    private String label(Entries entries) {
        int start = in.position();
        boolean signed = in.sees('+') || in.sees('-');
        String label = in.string("the slot's label");
        if (signed || in.sees(':')) {
            throw in.error(start, "a slot's braces must start with its label, as in slot{name,-x}");
        }
        entries.put(start, "label", label);
        claim(label, start);
        while (in.accept(',')) {
            item(entries, true);
        }
        in.expect('}', "',' or '}'");
        return label;
    }

    private void claim(String label, int position) {
        if (!labels.add(label)) {
            throw in.error(position, "the label " + quote(label) + " is already taken");
        }
    }

    /** Returns a single count as a number, and any other as it was written. */
    private Document count() {
        boolean bracketed = in.accept('[');
        int start = in.position();
        String written = in.bare(",:");
        Count count;
        try {
            count = Count.parse(written);
        } catch (SyntaxException e) {
            throw in.error(start + e.index(), e.problem());
        }
        if (bracketed) {
            in.expect(']', "']' after the count");
        }
        return valueAt(start, written.equals(Long.toString(count.min())) ? count.min() : written);
    }

    /** Reads what follows an opening brace. */
    private void items(Entries entries, boolean ofVertex) {
        if (!in.sees('}')) {
            do {
                item(entries, ofVertex);
            } while (in.accept(','));
        }
        in.expect('}', "',' or '}'");
    }

    private void item(Entries entries, boolean ofVertex) {
        int start = in.position();
        boolean negative = in.accept('-');
        boolean signed = negative || in.accept('+');
        boolean quoted = in.seesQuote();
        String written = in.string("a key");
        String key = written.equals("x") && !quoted ? "exclusive" : written;
        if (ofVertex && STRUCTURAL_KEYS.contains(key)) {
            throw in.error(start, quote(key) + " does not go in braces; write type=count/with");
        }
        if (signed || !in.accept(':')) {
            entries.put(start, key, !negative);
        } else if (ofVertex && STRING_KEYS.contains(key)) {
            int valueStart = in.position();
            String value = in.string("a string, in quotes if it has commas or brackets");
            entries.put(start, key, valueAt(valueStart, value));
            if (key.equals("label")) {
                claim(value, valueStart);
            }
        } else {
            entries.put(start, key, value());
        }
    }

    private Document value() {
        in.descend();
        int start = in.position();
        Object value;
        if (in.accept('{')) {
            Entries entries = new Entries();
            items(entries, false);
            value = entries.toDocument(start);
        } else if (in.accept('[')) {
            value = array();
        } else {
            value = in.seesQuote() ? in.quoted() : literal();
        }
        in.ascend();
        return valueAt(start, value);
    }

    private List<Document> array() {
        List<Document> values = new ArrayList<>();
        if (!in.sees(']')) {
            do {
                values.add(value());
            } while (in.accept(','));
        }
        in.expect(']', "',' or ']'");
        return values;
    }

    private @Nullable Object literal() {
        String word = in.bare("=/:");
        return switch (word) {
            case "" -> throw in.expected("a value");
            case "null" -> null;
            case "true", "false" -> Boolean.valueOf(word);
            default -> JSON_NUMBER.matcher(word).matches() ? new BigDecimal(word) : word;
        };
    }

    /** The entries of one mapping, with each key placed where it was written. */
    private final class Entries {
        private final Set<String> keys = new HashSet<>();
        private final Map<Document, Document> entries = new LinkedHashMap<>();

        void put(int position, String key, Object value) {
            if (!keys.add(key)) {
                throw in.error(position, "duplicate key " + quote(key));
            }
            entries.put(valueAt(position, key), valueAt(position, value));
        }

        Document toDocument(int position) {
            return valueAt(position, entries);
        }
    }
}
