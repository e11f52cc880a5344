package dev.allot.cli;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import dev.allot.sim.Breakdown;
import dev.allot.sim.whatif.Estimates;
import dev.allot.sim.whatif.Moment;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How the values of a replay's options are read. */
final class Converters {
    private static final String DECIMAL = "([0-9]+\\.?[0-9]*|\\.[0-9]+)";

    private Converters() {}

    /** Teaches a parser the types that have one spelling. An option of any other type names its converter. */
    static CommandLine registeredIn(CommandLine parser) {
        return parser.registerConverter(Estimates.class, text -> read(text, Estimates::parse))
                .registerConverter(Moment.class, text -> read(text, Moment::parse))
                .registerConverter(ZoneId.class, Converters::zone);
    }

    /** Reads a decimal or a percentage. */
    static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return share(text, 0, 5, "a share from 0 to 5, such as 0.1 or 10%");
        }
    }

    /** Reads a factor, which may be written as a percentage. */
    static final class Load implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return share(text.replaceFirst("(?<=[0-9])[xX]$", ""), 0.01, 100, "a factor from 0.01 to 100, such as 1.2");
        }
    }

    /** Reads a whole number from 1 up. */
    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.strip().matches("0*[1-9][0-9]{0,8}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999999");
            }
            return Integer.valueOf(text.strip());
        }
    }

    /** Reads the same, or {@code all}. */
    static final class Depth implements ITypeConverter<Integer> {
        static String spell(int depth) {
            return depth == Integer.MAX_VALUE ? "all" : Integer.toString(depth);
        }

        @Override
        public Integer convert(String text) {
            return text.strip().equalsIgnoreCase("all")
                    ? Integer.valueOf(Integer.MAX_VALUE)
                    : new Positive().convert(text);
        }
    }

    /** Reads a duration from a second to a day. */
    static final class Seconds implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            long seconds = read(text, Durations::parse);
            if (seconds < 1 || seconds > 86_400) {
                throw new TypeConversionException("'" + text + "' is not a duration from 1s to 1d");
            }
            return seconds;
        }
    }

    /** Reads the name of a breakdown. */
    static final class Grouping implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            String name = text.strip().toLowerCase(Locale.ROOT).replace('-', '_');
            if (!Breakdown.NAMES.contains(name)) {
                throw new TypeConversionException(Suggestions.unknown("breakdown", text, Breakdown.NAMES));
            }
            return name;
        }
    }

    /** Reads a time zone's name, in any letter case, or an offset. */
    private static ZoneId zone(String text) {
        String name = text.strip();
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name));
        } catch (DateTimeException e) {
            throw new TypeConversionException("'" + text + "' is not a time zone such as Europe/Berlin, UTC or -07:00");
        }
    }

    private static double share(String text, double least, double most, String expected) {
        double value = text.strip().matches(DECIMAL + "%?") ? Double.parseDouble(text.replace("%", "e-2")) : -1;
        if (value < least || value > most) {
            throw new TypeConversionException("'" + text + "' is not " + expected);
        }
        return value;
    }

    private static <T> T read(String text, Function<String, T> parser) {
        try {
            return parser.apply(text.strip());
        } catch (InputException e) {
            throw new TypeConversionException(e.reason());
        }
    }
}
