package dev.allot.match.policy;

import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The registry that lookup, help and completion all read. */
final class Policies {
    private static final String SEEDED = "random:";
    private static final List<String> SWITCHES = List.of("node_centric", "node_exclusive", "stop_on_1_matches");

    private static final List<MatchPolicy> BUILT_IN = List.of(
            fromOptions("first", "policy=high node_centric=true stop_on_1_matches=true"),
            fromOptions("firstnodex", "policy=high node_centric=true node_exclusive=true stop_on_1_matches=true"),
            fromOptions("low", "policy=low"),
            fromOptions("high", "policy=high"),
            fromOptions("lonode", "policy=low node_centric=true"),
            fromOptions("hinode", "policy=high node_centric=true"),
            fromOptions("lonodex", "policy=low node_centric=true node_exclusive=true"),
            fromOptions("hinodex", "policy=high node_centric=true node_exclusive=true"),
            new IdPolicy("locality", true, false, false, false, true),
            new VariationPolicy(),
            new CompactPolicy(),
            new PackPolicy(),
            new SpreadPolicy(),
            new RandomPolicy("random", 1),
            new WeightPolicy());

    private Policies() {}

    static MatchPolicy named(String name) {
        for (MatchPolicy policy : BUILT_IN) {
            if (policy.name().equals(name)) {
                return policy;
            }
        }
        if (name.startsWith(SEEDED)) {
            String seed = name.substring(SEEDED.length());
            if (!seed.matches("[0-9]{1,18}")) {
                throw new InputException(
                        "the seed in " + InputException.quote(name) + " must be a whole number, as in random:7");
            }
            return new RandomPolicy(name, Long.parseLong(seed));
        }
        if (name.contains("=")) {
            return fromOptions(name, name);
        }
        for (MatchPolicy policy : provided()) {
            if (policy.name().equals(name)) {
                return policy;
            }
        }
        throw new InputException("unknown match policy '" + name + "'; there are " + String.join(", ", names()));
    }

    static List<String> names() {
        List<MatchPolicy> all = new ArrayList<>(BUILT_IN);
        all.addAll(provided());
        return all.stream().map(MatchPolicy::name).toList();
    }

    private static List<MatchPolicy> provided() {
        try {
            return ServiceLoader.load(MatchPolicy.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError fault) {
            throw new InputException("cannot load a match policy: " + fault.getMessage());
        }
    }

    private static MatchPolicy fromOptions(String name, String text) {
        Map<String, String> options = new HashMap<>();
        for (String option : text.split(" ", -1)) {
            if (!option.isEmpty()) {
                addOption(option, options);
            }
        }
        if (!options.containsKey("policy")) {
            throw new InputException("match policy '" + text + "' needs policy=low or policy=high");
        }
        return new IdPolicy(
                name,
                "high".equals(options.get("policy")),
                "true".equals(options.get("node_centric")),
                "true".equals(options.get("node_exclusive")),
                "true".equals(options.get("stop_on_1_matches")),
                false);
    }

    private static void addOption(String option, Map<String, String> options) {
        int equals = option.indexOf('=');
        String key = equals < 0 ? option : option.substring(0, equals);
        String value = option.substring(equals + 1);
        if (!key.equals("policy") && !SWITCHES.contains(key)) {
            throw new InputException(
                    "unknown policy option '" + key + "'; there are policy, " + String.join(", ", SWITCHES));
        }
        List<String> values = key.equals("policy") ? List.of("low", "high") : List.of("true", "false");
        if (!values.contains(value)) {
            throw new InputException("policy option " + key + " must be " + String.join(" or ", values));
        }
        if (options.put(key, value) != null) {
            throw new InputException("policy option " + key + " is given twice");
        }
    }
}
