package dev.allot.flux;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.allot.engine.EngineOptions;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.queue.QueueSettings;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The policies of a live queue: those that the user gave, or else those that the instance's configuration gives Fluxion.
 *
 * @param namesWriter whether a job's JGF says who wrote it. Fluxion does not start on an R that says {@code fluxion:jgf}, so
 *     where it is set up to pass its graph on to nested instances, the key is left out, which RFC 40 reads as the same.
 */
record LivePolicies(
        MatchPolicy match,
        Supplier<QueuePolicy> queue,
        @Nullable PassTiming timing,
        int queueDepth,
        int reservationDepth,
        boolean namesWriter) {
    private static final String MATCH = "sched-fluxion-resource.match-policy";
    private static final String FORMAT = "sched-fluxion-resource.match-format";
    private static final String QUEUE = "sched-fluxion-qmanager.queue-policy";
    private static final String DEPTH = "sched-fluxion-qmanager.queue-params.";
    private static final String RESERVATIONS = "sched-fluxion-qmanager.policy-params.";

    /** {@code news} hears which settings are followed, and which are not. */
    static LivePolicies of(LiveSettings given, JsonNode config, Consumer<String> news) {
        Map<String, JsonNode> stated = new TreeMap<>();
        Stream.of("sched-fluxion-qmanager", "sched-fluxion-resource")
                .forEach(table -> flatten(table, config.path(table), stated));
        Map<String, JsonNode> left = new TreeMap<>(stated);
        String match = given.match() == null ? take(MATCH, left, LivePolicies::isMatchPolicy) : null;
        String queue = given.queue() == null ? take(QUEUE, left, QueuePolicy.names()::contains) : null;
        take(FORMAT, left, "rv1"::equals);
        // Fluxion's conservative stops at the greatest depth, and allot's never does.
        Map<String, JsonNode> depths = "conservative".equals(queue) ? new TreeMap<>() : left;
        LivePolicies policies = new LivePolicies(
                requireNonNullElseGet(
                        given.match(), () -> match == null ? EngineOptions.DEFAULT.policy() : MatchPolicy.named(match)),
                requireNonNullElse(
                        given.queue(), () -> QueuePolicy.named(requireNonNullElse(queue, QueueSettings.USUAL_POLICY))),
                given.timing(),
                requireNonNullElseGet(given.queueDepth(), () -> depth(DEPTH, "queue-depth", left, Integer.MAX_VALUE)),
                requireNonNullElseGet(
                        given.reservationDepth(),
                        () -> depth(RESERVATIONS, "reservation-depth", depths, QueueSettings.USUAL_RESERVATION_DEPTH)),
                !stated.containsKey(FORMAT));
        stated.keySet().removeAll(left.keySet());
        tell("following Fluxion's ", stated, news);
        tell("not following Fluxion's ", left, news);
        return policies;
    }

    private static void flatten(String key, JsonNode value, Map<String, JsonNode> settings) {
        if (value.isObject()) {
            value.forEachEntry((name, inner) -> flatten(key + "." + name, inner, settings));
        } else if (!value.isMissingNode()) {
            settings.put(key, value);
        }
    }

    private static @Nullable String take(String key, Map<String, JsonNode> left, Predicate<String> isKnown) {
        JsonNode value = left.get(key);
        if (value == null || !value.isString() || !isKnown.test(value.asString())) {
            return null;
        }
        left.remove(key);
        return value.asString();
    }

    /** A policy may also be a string of options. */
    private static boolean isMatchPolicy(String text) {
        try {
            MatchPolicy.named(text);
            return true;
        } catch (InputException unknown) {
            return false;
        }
    }

    /** A depth is capped by another setting, of its name after {@code max-}. */
    private static int depth(String table, String name, Map<String, JsonNode> left, int usual) {
        int[] depths = {usual, Integer.MAX_VALUE};
        for (int i = 0; i < depths.length; i++) {
            String key = table + (i == 0 ? "" : "max-") + name;
            JsonNode value = left.get(key);
            if (value != null && value.isIntegralNumber() && value.canConvertToInt() && value.intValue() > 0) {
                depths[i] = value.intValue();
                left.remove(key);
            }
        }
        return Math.min(depths[0], depths[1]);
    }

    private static void tell(String opening, Map<String, JsonNode> settings, Consumer<String> news) {
        if (!settings.isEmpty()) {
            news.accept(settings.entrySet().stream()
                    .map(each -> each.getKey().substring(each.getKey().indexOf('.') + 1) + "=" + each.getValue())
                    .collect(Collectors.joining(", ", opening, "")));
        }
    }
}
