package dev.allot.flux;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.allot.engine.EngineOptions;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.QueueSettings;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The policies of a live queue: those that the user gave, or else those that the instance's configuration gives Fluxion. */
record LivePolicies(
        MatchPolicy match,
        Supplier<QueuePolicy> queue,
        @Nullable PassTiming timing,
        int queueDepth,
        int reservationDepth) {
    private static final String MATCH = "sched-fluxion-resource.match-policy";
    private static final String QUEUE = "sched-fluxion-qmanager.queue-policy";
    private static final String DEPTH = "sched-fluxion-qmanager.queue-params.";
    private static final String RESERVATIONS = "sched-fluxion-qmanager.policy-params.";

    /** {@code news} hears which settings are followed, and which are not. */
    static LivePolicies of(LiveSettings given, JsonNode config, Consumer<String> news) {
        Map<String, JsonNode> stated = new TreeMap<>();
        Stream.of("sched-fluxion-qmanager", "sched-fluxion-resource")
                .forEach(table -> flatten(table, config.path(table), stated));
        Map<String, JsonNode> left = new TreeMap<>(stated);
        String match = given.match() == null ? take(MATCH, left, MatchPolicy.names()) : null;
        String queue = given.queue() == null ? take(QUEUE, left, QueuePolicy.names()) : null;
        LivePolicies policies = new LivePolicies(
                requireNonNullElseGet(
                        given.match(), () -> match == null ? EngineOptions.DEFAULT.policy() : MatchPolicy.named(match)),
                requireNonNullElse(
                        given.queue(), () -> QueuePolicy.named(requireNonNullElse(queue, QueueSettings.USUAL_POLICY))),
                given.timing(),
                requireNonNullElseGet(given.queueDepth(), () -> depth(DEPTH, "queue-depth", left, Integer.MAX_VALUE)),
                requireNonNullElseGet(
                        given.reservationDepth(),
                        () -> depth(RESERVATIONS, "reservation-depth", left, QueueSettings.USUAL_RESERVATION_DEPTH)));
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

    private static @Nullable String take(String key, Map<String, JsonNode> left, List<String> known) {
        JsonNode value = left.get(key);
        if (value == null || !value.isString() || !known.contains(value.asString())) {
            return null;
        }
        left.remove(key);
        return value.asString();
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
