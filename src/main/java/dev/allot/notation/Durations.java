package dev.allot.notation;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spans of time, in whole seconds. */
public final class Durations {
    /** The last second of every calendar, 100 years of 365 days, and so the longest duration. */
    public static final long END_OF_TIME = 3_153_600_000L;

    private static final int MINUTE = 60;
    private static final int HOUR = 60 * MINUTE;
    private static final int DAY = 24 * HOUR;
    private static final int MAX_NUMBER_LENGTH = 40;

    /** RFC 23: a number as C's strtod reads it, in hexadecimal or decimal, and then a unit. */
    private static final Pattern STANDARD = Pattern.compile("\\s*\\+?(?:(0[xX][\\p{XDigit}.]++)([pP][-+]?\\d{1,3})?"
            + "|([\\d.]++(?:[eE][-+]?\\d{1,4})?))(\\p{Alpha}*)");

    private static final Pattern INFINITE = Pattern.compile("(?i)\\s*\\+?inf(inity)?");

    private Durations() {}

    /**
     * Reads an RFC 23 duration, which is seconds ({@code 90}, {@code 1e3}) or a number with the unit ms, s, m, h or d
     * ({@code 1.5h}), or a clock reading ({@code 30:00}, {@code 1:30:00}, {@code 2-12:00:00}). A fraction of a second
     * rounds up, and {@code inf} or {@code infinity} is {@link #END_OF_TIME}.
     *
     * @throws InputException if the text is none of these, or the duration is above {@link #END_OF_TIME}
     */
    public static long parse(String text) {
        if (INFINITE.matcher(text).matches()) {
            return END_OF_TIME;
        }
        return ofSeconds(text.indexOf(':') >= 0 ? parseClock(text) : parseWithUnit(text));
    }

    /** Reads a job's time limit as {@link #parse} does, but infinity is 0, as a jobspec spells it. */
    public static long parseLimit(String text) {
        return INFINITE.matcher(text).matches() ? 0 : parse(text);
    }

    /**
     * Rounds seconds up to a whole number.
     *
     * @throws InputException if they are negative or above {@link #END_OF_TIME}
     */
    public static long ofSeconds(BigDecimal seconds) {
        if (seconds.signum() < 0) {
            throw new InputException("a duration may not be negative");
        }
        if (seconds.compareTo(BigDecimal.valueOf(END_OF_TIME)) > 0) {
            throw new InputException("a duration may be at most " + END_OF_TIME + " seconds (100 years)");
        }
        // Rounding 1e-999999999 by its scale would take for ever.
        return seconds.compareTo(BigDecimal.ONE) < 0
                ? seconds.signum()
                : seconds.setScale(0, RoundingMode.CEILING).longValueExact();
    }

    /** Returns a form that {@link #parse} reads back: {@code 45s}, {@code 90m}, {@code 2d} or {@code 1:00:05}. */
    public static String format(long seconds) {
        if (seconds < MINUTE) {
            return seconds + "s";
        }
        if (seconds % DAY == 0) {
            return seconds / DAY + "d";
        }
        if (seconds % HOUR == 0) {
            return seconds / HOUR + "h";
        }
        if (seconds % MINUTE == 0) {
            return seconds / MINUTE + "m";
        }
        return seconds / HOUR + ":" + twoDigits(seconds % HOUR / MINUTE) + ":" + twoDigits(seconds % MINUTE);
    }

    private static String twoDigits(long value) {
        return (value < 10 ? "0" : "") + value;
    }

    private static BigDecimal parseWithUnit(String text) {
        Matcher form = STANDARD.matcher(text);
        if (!form.matches() || form.start(4) > MAX_NUMBER_LENGTH + 1) {
            throw malformed(text);
        }
        BigDecimal number;
        try {
            number = form.group(1) == null
                    ? new BigDecimal(form.group(3))
                    : BigDecimal.valueOf(Double.parseDouble(form.group(1) + requireNonNullElse(form.group(2), "p0")));
        } catch (NumberFormatException e) {
            throw malformed(text);
        }
        return switch (form.group(4)) {
            case "ms" -> number.scaleByPowerOfTen(-3);
            case "", "s" -> number;
            case "m" -> times(number, MINUTE);
            case "h" -> times(number, HOUR);
            case "d" -> times(number, DAY);
            default -> throw malformed(text);
        };
    }

    private static BigDecimal parseClock(String text) {
        int dash = text.indexOf('-');
        String[] fields = text.substring(dash + 1).split(":", -1);
        if (fields.length > 3 || (dash >= 0 && fields.length != 3)) {
            throw malformed(text);
        }
        BigDecimal seconds = BigDecimal.ZERO;
        for (int i = 0; i < fields.length; i++) {
            BigDecimal field = number(fields[i], text);
            boolean overflows = i > 0 && field.compareTo(BigDecimal.valueOf(60)) >= 0;
            if (overflows || (i < fields.length - 1 && field.scale() > 0)) {
                throw malformed(text);
            }
            seconds = times(seconds, 60).add(field);
        }
        return dash < 0 ? seconds : seconds.add(times(number(text.substring(0, dash), text), DAY));
    }

    private static BigDecimal number(String part, String whole) {
        int digits = 0;
        for (int i = 0; i < part.length(); i++) {
            digits += Cursor.isDigit(part.charAt(i)) ? 1 : 0;
        }
        int points = part.indexOf('.') >= 0 ? 1 : 0;
        if (digits == 0 || digits + points != part.length() || digits > MAX_NUMBER_LENGTH) {
            throw malformed(whole);
        }
        return new BigDecimal(part);
    }

    private static BigDecimal times(BigDecimal number, int factor) {
        return number.multiply(BigDecimal.valueOf(factor));
    }

    private static InputException malformed(String text) {
        return new InputException("bad duration " + InputException.quote(text)
                + ": expected a form such as 90, 10m, 1.5h, 2d or 1:30:00");
    }
}
