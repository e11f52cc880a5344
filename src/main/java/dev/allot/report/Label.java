package dev.allot.report;

import dev.allot.sim.whatif.Resize;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What sets a row apart from the others of its study: its values of the settings in which they differ. */
public record Label(Map<String, String> settings) {
    public static final String AS_IS = "as-is";
    static final String POLICY = "policy";
    static final String QUEUE = "queue";

    /** Their values speak for themselves. */
    private static final Set<String> UNNAMED = Set.of(POLICY, QUEUE, "machine", "site", "resize");

    private static final Pattern RESIZE =
            Pattern.compile("(?i)((?:node|core|gpu)s?|(?:hosts|feature|queue|new):.+)=([+-]?)(\\S+)");

    static Map<String, String> withPolicies(Map<String, String> settings, String policy, String queue) {
        Map<String, String> all = new LinkedHashMap<>(settings);
        all.put(POLICY, policy);
        all.put(QUEUE, queue);
        return all;
    }

    /** Takes each row's settings. Rows that are all alike go by their policies. */
    static List<Label> of(List<Map<String, String>> rows) {
        List<String> differing = rows.get(0).keySet().stream()
                .filter(key -> rows.stream().map(row -> row.get(key)).distinct().count() > 1)
                .toList();
        return rows.stream()
                .map(row -> new Label(row).only(differing.isEmpty() ? List.of(POLICY, QUEUE) : differing))
                .toList();
    }

    Label only(Collection<String> keys) {
        Map<String, String> kept = new LinkedHashMap<>(settings);
        kept.keySet().retainAll(keys);
        return new Label(kept);
    }

    /** Returns the settings in which it differs from another, or all if there are none. */
    Label unlike(Label other) {
        Map<String, String> differing = new LinkedHashMap<>(settings);
        differing.entrySet().removeAll(other.settings.entrySet());
        return differing.isEmpty() ? this : new Label(differing);
    }

    /** Returns it as part of a sentence, such as {@code 20% more nodes and queue policy easy}. */
    String inWords() {
        return settings.entrySet().stream()
                .map(entry -> inWords(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(" and "));
    }

    private static String inWords(String key, String value) {
        return switch (key) {
            case POLICY -> "match policy " + value;
            case QUEUE -> "queue policy " + value;
            case "measured" -> "the jobs submitted " + value.replaceFirst("^to ", "before ");
            case "estimates" -> value + " estimates";
            case "resize" ->
                value.equals(AS_IS)
                        ? "the machine as it is"
                        : Arrays.stream(value.split(" "))
                                .map(Label::moreOrFewer)
                                .collect(Collectors.joining(" and "));
            default -> spell(key, value);
        };
    }

    private static String moreOrFewer(String text) {
        Matcher resize = RESIZE.matcher(text);
        if (!resize.matches()) {
            return text;
        }
        String[] subject = resize.group(1).split(":", 2);
        String amount = resize.group(3);
        boolean isNone = (resize.group(2) + amount).matches("0%?|-100%");
        String plural = amount.equals("1") ? "" : "s";
        String count = isNone
                ? "no "
                : amount
                        + (resize.group(2).equals("+")
                                ? " more "
                                : resize.group(2).equals("-") ? " fewer " : amount.endsWith("%") ? " of the " : " ");
        return switch (subject[0]) {
            case Resize.NEW -> amount + " new " + subject[1] + " node" + plural;
            case Resize.HOSTS -> isNone ? subject[1] + " retired" : count + "node" + plural + " like " + subject[1];
            case Resize.FEATURE -> count + subject[1] + " node" + plural;
            case Resize.QUEUE -> count + "node" + plural + " in the queue " + subject[1];
            default ->
                count
                        + subject[0]
                                .toLowerCase(Locale.ROOT)
                                .replaceFirst("s$", "")
                                .replace("gpu", "GPU")
                        + plural;
        };
    }

    private static String spell(String key, String value) {
        if (key.startsWith("set ")) {
            return key.substring("set ".length()) + (value.equals(AS_IS) ? " " : "=") + value;
        }
        return !UNNAMED.contains(key) ? key + " " + value : value.equals(AS_IS) ? "machine " + AS_IS : value;
    }

    @Override
    public String toString() {
        boolean areNamesakes =
                settings.containsKey(POLICY) && settings.get(POLICY).equals(settings.get(QUEUE));
        return settings.entrySet().stream()
                .map(entry -> areNamesakes && List.of(POLICY, QUEUE).contains(entry.getKey())
                        ? inWords(entry.getKey(), entry.getValue())
                        : spell(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(", "));
    }
}
