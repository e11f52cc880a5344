package dev.allot.site.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Document;
import dev.allot.notation.Durations;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import dev.allot.notation.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mapping of a site file, read key by key. Whatever key is left when it is closed is unknown, and refused. */
final class Section {
    private static final Pattern MEMORY = Pattern.compile("(\\d{1,12}) ?([kKMGT]i?B)?");
    private static final long MOST = 1L << 48;

    private final Document mapping;
    private final List<String> asked = new ArrayList<>();

    private Section(Document mapping) {
        this.mapping = mapping;
    }

    /** Reads a mapping, for which nothing at all stands as an empty one. */
    static <T> T read(Document value, Function<Section, T> reader) {
        Section section = new Section(value.is(Document.Kind.NULL) ? Document.of(Map.of(), value.location()) : value);
        T result = reader.apply(section);
        section.mapping.allowOnly(section.asked);
        return result;
    }

    Location location() {
        return mapping.location();
    }

    @Nullable
    Document get(String key) {
        asked.add(key);
        Document value = mapping.get(key);
        return value == null || value.is(Document.Kind.NULL) ? null : value;
    }

    Document require(String key) {
        asked.add(key);
        return mapping.require(key);
    }

    <T> T value(String key, T otherwise, Function<Document, T> reader) {
        Document value = get(key);
        return value == null ? otherwise : reader.apply(value);
    }

    <T> T section(String key, Function<Section, T> reader) {
        return read(value(key, Document.of(null, location()), same -> same), reader);
    }

    /** Reads a mapping whose keys are names that the site chose. */
    <T> Map<String, T> named(String key, BiFunction<String, Document, T> reader) {
        Map<String, T> values = new LinkedHashMap<>();
        value(key, Map.<String, Document>of(), Document::entries)
                .forEach((name, value) -> values.put(name, reader.apply(name, value)));
        return Collections.unmodifiableMap(values);
    }

    String text(String key, String otherwise) {
        return value(key, otherwise, Document::asText);
    }

    /** Reads a list of names, or a single one. */
    List<String> names(String key) {
        return value(
                key,
                List.of(),
                value -> itemsOf(value).stream().map(Document::asText).toList());
    }

    /** Does the same for names that must be among some. */
    List<String> names(String key, String what, Collection<String> known) {
        return value(
                key,
                List.of(),
                value -> itemsOf(value).stream()
                        .map(item -> among(item, what, known))
                        .toList());
    }

    boolean flag(String key, boolean otherwise) {
        return value(key, otherwise, Document::asBoolean);
    }

    long number(String key, long otherwise) {
        return value(key, otherwise, Section::number);
    }

    /** Reads a count of at least 1. */
    int count(String key, int otherwise) {
        return value(key, otherwise, value -> (int) Math.min(value.asPositiveLong(), Integer.MAX_VALUE));
    }

    long seconds(String key, long otherwise) {
        return value(key, otherwise, value -> value.as(Durations::parse));
    }

    long positiveSeconds(String key, long otherwise) {
        long seconds = seconds(key, otherwise);
        if (seconds == 0) {
            throw require(key).mismatch("above 0");
        }
        return seconds;
    }

    <E extends Enum<E>> E choice(String key, E otherwise) {
        E[] all = otherwise.getDeclaringClass().getEnumConstants();
        List<String> words = Arrays.stream(all)
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        return value(key, otherwise, value -> all[words.indexOf(among(value, key, words))]);
    }

    static String among(Document value, String what, Collection<String> known) {
        if (!known.contains(value.asText())) {
            throw value.error(Suggestions.unknown(what, value.asText(), known));
        }
        return value.asText();
    }

    static long number(Document value) {
        if (value.asLong() < 0 || value.asLong() >= MOST) {
            throw value.mismatch("from 0 to " + (MOST - 1));
        }
        return value.asLong();
    }

    static double weight(Document value) {
        if (value.asDouble() < 0 || value.asDouble() >= MOST) {
            throw value.mismatch("from 0 to " + (MOST - 1));
        }
        return value.asDouble();
    }

    static double signedWeight(Document value) {
        if (Math.abs(value.asDouble()) >= MOST) {
            throw value.mismatch("between -" + MOST + " and " + MOST);
        }
        return value.asDouble();
    }

    /** Reads MiB, or an amount with a unit. */
    static long mebibytes(Document value) {
        Matcher parts = MEMORY.matcher(value.asText());
        if (!parts.matches()) {
            throw value.mismatch("MiB, or an amount such as 64GiB");
        }
        String unit = requireNonNullElse(parts.group(2), "MiB");
        return Math.min(MOST - 1, value.as(text -> Units.convert(Long.parseLong(parts.group(1)), unit, "MiB")));
    }

    private static List<Document> itemsOf(Document value) {
        return value.is(Document.Kind.LIST) ? value.items() : List.of(value);
    }
}
