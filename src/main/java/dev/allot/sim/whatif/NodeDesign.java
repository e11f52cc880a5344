package dev.allot.sim.whatif;

import dev.allot.inventory.Gres;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A kind of node that the machine does not have yet. A count of 0 was not stated.
 *
 * @param memory in MiB
 * @param gres as a site's nodes have them
 * @param queues those that get such nodes; none for the queues that take the whole machine
 */
public record NodeDesign(
        String name,
        int cores,
        int sockets,
        int threads,
        long memory,
        Map<String, Long> gres,
        List<String> features,
        List<String> queues,
        long weight) {
    private static final String EXAMPLE = "h100:cores=64,memory=512G,gpus=h100:4,queues=gpu";
    private static final List<String> LISTS = List.of("gpus", "gres", "features", "queues");
    private static final List<String> KEYS =
            List.of("cores", "sockets", "threads", "memory", "gpus", "gres", "features", "queues", "weight");
    private static final int MOST_PARTS = 100_000;

    /** Reads a name, a colon and settings. An item without a key goes on with the list before it. */
    public static NodeDesign parse(String text) {
        String[] parts = text.strip().split("[:\\s]", 2);
        if (parts.length < 2 || !parts[0].matches("[A-Za-z][\\w.-]{0,39}")) {
            throw new InputException("expected a name and what such a node has, as in " + EXAMPLE);
        }
        Map<String, List<String>> values = settings(parts[1]);
        Map<String, Long> gres = new LinkedHashMap<>();
        values.getOrDefault("gpus", List.of()).forEach(item -> addDevices("gpu:" + item, gres));
        values.getOrDefault("gres", List.of()).forEach(item -> addDevices(item, gres));
        List<String> features = values.getOrDefault("features", List.of());
        // Refuses a name that no job could ask for.
        Constraint.properties(features);
        NodeDesign design = new NodeDesign(
                parts[0],
                count(values, "cores"),
                count(values, "sockets"),
                count(values, "threads"),
                values.containsKey("memory")
                        ? SlurmValues.mebibytes(values.get("memory").get(0).replaceFirst("(?i)(?<=[KMGT])i?B$", ""))
                        : 0,
                Collections.unmodifiableMap(gres),
                features,
                values.getOrDefault("queues", List.of()),
                count(values, "weight"));
        if (design.sockets > design.cores) {
            throw new InputException("it has more sockets than cores; cores counts those of all sockets together");
        }
        if (design.gpus().isEmpty() && gres.keySet().stream().map(Gres::kindOf).anyMatch(Gres::isShareOfGpu)) {
            throw new InputException("it shares GPUs that it does not have");
        }
        return design;
    }

    private static Map<String, List<String>> settings(String text) {
        Map<String, List<String>> values = new HashMap<>();
        String key = "";
        for (String item : text.strip().split("[,\\s]+", -1)) {
            int equals = item.indexOf('=');
            if (equals >= 0) {
                key = item.substring(0, equals).toLowerCase(Locale.ROOT);
                if (!KEYS.contains(key)) {
                    // The nearest in spelling to Slurm's CPUs would be gpus.
                    throw new InputException(
                            "unknown key " + InputException.quote(key) + "; there are " + String.join(", ", KEYS));
                }
                if (values.containsKey(key)) {
                    throw new InputException(key + " is given twice");
                }
            }
            if ((equals < 0 && !LISTS.contains(key)) || equals == item.length() - 1) {
                throw new InputException(InputException.quote(item) + " is not a setting such as cores=64");
            }
            values.computeIfAbsent(key, fresh -> new ArrayList<>()).add(item.substring(equals + 1));
        }
        return values;
    }

    private static void addDevices(String item, Map<String, Long> gres) {
        if (!item.matches("[\\w.-]+(:[\\w.+-]+)?:[1-9]\\d{0,4}[KMGT]?") || item.matches("gpu:(.*:)?\\d+[KMGT]")) {
            throw new InputException(
                    InputException.quote(item) + " needs a count, as in gpus=4, gpus=h100:4 or gres=shard:16");
        }
        SlurmValues.devices(item.toLowerCase(Locale.ROOT).substring(0, item.lastIndexOf(':'))
                        + item.substring(item.lastIndexOf(':')))
                .forEach((name, amount) -> gres.merge(name, amount, Long::sum));
    }

    private static int count(Map<String, List<String>> values, String key) {
        List<String> given = values.get(key);
        if (given == null) {
            return 0;
        }
        if (!given.get(0).matches("[1-9]\\d{0,5}") || Integer.parseInt(given.get(0)) > MOST_PARTS) {
            throw new InputException(
                    key + " must be from 1 to " + MOST_PARTS + ", not " + InputException.quote(given.get(0)));
        }
        return Integer.parseInt(given.get(0));
    }

    /** Returns the names of its GPUs, such as {@code gpu} or {@code gpu:h100}. */
    List<String> gpus() {
        return gres.keySet().stream()
                .filter(each -> Gres.kindOf(each).equals(Gres.GPU))
                .toList();
    }
}
