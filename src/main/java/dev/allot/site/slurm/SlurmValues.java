package dev.allot.site.slurm;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.allot.inventory.Gres;
import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.site.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as Slurm's files and commands spell them. Faults have no place; the caller knows it. */
public final class SlurmValues {
    private static final Set<String> NOTHING =
            Set.of("", "(null)", "n/a", "none", "unlimited", "infinite", "unknown", "-1");
    private static final Pattern TIME =
            Pattern.compile("(?:(\\d{1,9})-)?(\\d{1,9})(?::(\\d{1,9}))?(?::(\\d{1,9}))?(?: ?(min|sec))?");
    private static final Pattern SCALED =
            Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?|\\.\\d{1,9})([KMGTP]?)B?", Pattern.CASE_INSENSITIVE);
    private static final Pattern WEIGHT = Pattern.compile(
            "([-+]?(?:\\d{1,15}\\.?\\d{0,20}|\\.\\d{1,20})(?:e[-+]?\\d{1,2})?)([KMGTP]?)B?", Pattern.CASE_INSENSITIVE);
    private static final Pattern SEVERAL_BRACKETS = Pattern.compile(
            "(?<![^,\\s])([^,\\s\\[\\]]*+\\[[^\\]]*+])((?:[^,\\s\\[]*+\\[[^\\]]*+]){1,8}+[^,\\s\\[]*+)(?!\\[)");
    private static final String PREFIXES = "KMGTP";
    private static final double MOST = 1L << 47;

    private SlurmValues() {}

    /** Returns whether the text says that there is no value, or no limit. */
    public static boolean isNothing(String text) {
        return text.length() <= "unlimited".length() && NOTHING.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Reads M, M:S, H:M:S, D-H, D-H:M or D-H:M:S as seconds. */
    public static long seconds(String text) {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            throw mismatch("minutes, or a time such as 1-12:00:00", text);
        }
        boolean fromHours = parts.group(1) != null || parts.group(4) != null;
        long unit = "sec".equals(parts.group(5)) ? 1 : fromHours ? 3600 : 60;
        long seconds = parts.group(1) == null ? 0 : 86_400 * Long.parseLong(parts.group(1));
        for (int group = 2; group <= 4 && parts.group(group) != null; group++, unit /= 60) {
            seconds += unit * Long.parseLong(parts.group(group));
        }
        return Math.min(seconds, Durations.END_OF_TIME);
    }

    /** Reads a whole number, which Slurm may have shortened: 2048 to {@code 2K}. */
    public static long count(String text) {
        double count = scaled(text, 0, "a whole number");
        if (count != Math.rint(count)) {
            throw mismatch("a whole number (use sacct --noconvert)", text);
        }
        return (long) count;
    }

    /** Reads MiB, or an amount with a prefix such as {@code 1.5G}. */
    public static long mebibytes(String text) {
        return (long) Math.ceil(scaled(text, 2, "an amount of memory such as 4000M"));
    }

    /** Reads the weight of one unit; with a prefix, as in {@code 0.25G}, it is that of so many. */
    static double weight(String text, boolean ofMemory) {
        Matcher parts = WEIGHT.matcher(text);
        if (!parts.matches()) {
            throw mismatch("a number", text);
        }
        int power = parts.group(2).isEmpty() ? 0 : powerOf(parts.group(2)) - (ofMemory ? 2 : 0);
        return Math.scalb(Double.parseDouble(parts.group(1)), -10 * power);
    }

    /** Splits a list such as {@code cpu=8,gres/gpu:a100=2}, and names its entries as {@link Limits} does. */
    public static Map<String, String> resources(String text) {
        Map<String, String> resources = new LinkedHashMap<>();
        for (String entry : list(text)) {
            int equals = entry.indexOf('=');
            if (equals < 0) {
                throw mismatch("a list such as cpu=8,node=1", text);
            }
            resources.put(resourceName(entry.substring(0, equals)), entry.substring(equals + 1));
        }
        return resources;
    }

    private static String resourceName(String name) {
        int colon = name.indexOf(':');
        String head = (colon < 0 ? name : name.substring(0, colon)).toLowerCase(Locale.ROOT);
        String own = head.equals("mem") ? Limits.MEMORY : head.equals("gres/gpu") ? Limits.GPU : head;
        String model = colon < 0 ? "" : name.substring(colon);
        return own + (own.equals(Limits.GPU) ? model : model.toLowerCase(Locale.ROOT));
    }

    /** Reads a list such as {@code gpu:a100:4(S:0-1),mps:100}, and names its entries likewise. */
    public static Map<String, Long> devices(String text) {
        Map<String, Long> devices = new LinkedHashMap<>();
        for (String entry : list(text.replaceAll("\\([^()]*\\)", "").replace(":no_consume", ""))) {
            String spelt = entry.replaceFirst("^gres[/:]", "").replace('=', ':');
            int colon = spelt.lastIndexOf(':');
            boolean counted = colon >= 0 && spelt.substring(colon + 1).matches("(?i)\\d+[KMGTP]?");
            devices.merge(
                    resourceName((spelt.startsWith(Gres.LICENCE) ? "" : "gres/")
                            + (counted ? spelt.substring(0, colon) : spelt)),
                    counted ? count(spelt.substring(colon + 1)) : 1,
                    Long::sum);
        }
        return devices;
    }

    /** Reads a list such as {@code solver:3,viewer}, with the names in lower case. */
    public static Map<String, Long> licences(String text) {
        Map<String, Long> licences = new LinkedHashMap<>();
        for (String entry : list(text.replace(';', ','))) {
            String[] pair = entry.toLowerCase(Locale.ROOT).split("[:=*]", 2);
            licences.merge(pair[0], pair.length == 1 ? 1 : count(pair[1]), Long::sum);
        }
        return licences;
    }

    /** Reads a host list, in which a name may have several brackets: {@code rack[0-3]blade[0-7]}. */
    public static Hostlist hosts(String text) {
        Matcher several = SEVERAL_BRACKETS.matcher(text);
        StringBuilder plain = new StringBuilder();
        int copied = 0;
        while (several.find()) {
            plain.append(text, copied, several.start());
            for (String head : Hostlist.parseAsSpelt(several.group(1))) {
                if (plain.length() > Hostlist.MAX_LENGTH) {
                    throw mismatch("a shorter list", text);
                }
                plain.append(head).append(several.group(2)).append(',');
            }
            copied = several.end();
        }
        return copied == 0 ? Hostlist.parseAsSpelt(text) : hosts(plain + text.substring(copied));
    }

    /** Splits at commas. */
    public static List<String> list(String text) {
        List<String> items = new ArrayList<>();
        for (String item : isNothing(text) ? new String[0] : text.split(",", -1)) {
            if (!item.isBlank()) {
                items.add(item.strip());
            }
        }
        return items;
    }

    /** Splits a row of one of Slurm's tables that was saved again as CSV. */
    public static List<String> csvFields(String row, char separator) {
        try {
            return CsvReader.builder()
                    .fieldSeparator(separator)
                    .ofSingleCsvRecord(row)
                    .getFields();
        } catch (CsvParseException e) {
            throw new InputException("not one row of CSV; check its quotes");
        }
    }

    /** {@code plain} is the power of 1024 that a number without a prefix stands for, as does the result. */
    private static double scaled(String text, int plain, String expected) {
        Matcher parts = SCALED.matcher(text);
        if (!parts.matches()) {
            throw mismatch(expected, text);
        }
        int power = parts.group(2).isEmpty() ? plain : powerOf(parts.group(2));
        double value = Math.scalb(Double.parseDouble(parts.group(1)), 10 * (power - plain));
        if (value > MOST) {
            throw mismatch(expected + " that is not so large", text);
        }
        return value;
    }

    private static int powerOf(String prefix) {
        return PREFIXES.indexOf(prefix.toUpperCase(Locale.ROOT)) + 1;
    }

    private static InputException mismatch(String expected, String text) {
        return new InputException("must be " + expected + ", not " + InputException.quote(text));
    }
}
