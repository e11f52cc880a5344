package dev.allot.flux;

import dev.allot.emit.Format;
import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Message;
import dev.allot.flux.wire.RpcException;
import dev.allot.graph.index.VertexNames;
import dev.allot.notation.InputException;
import dev.allot.queue.VertexStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Answers what flux-coral2 and Fluxion's tools ask of Fluxion's resource module: status, properties and {@code find}. */
final class FluxionRequests {
    static final String SERVICE = "sched-fluxion-resource";

    private final Instance instance;

    /** A service marks thousands of disks one by one, so the queue hears of a burst at once. */
    private final List<VertexStatus> marked = new ArrayList<>();

    private boolean hasOtherProperties;
    private boolean hasMarkedNodes;

    /** What the queue has yet to hear of. */
    record Changes(List<VertexStatus> marked, boolean ofNodes, boolean ofProperties) {}

    FluxionRequests(Instance instance) {
        this.instance = instance;
    }

    Optional<Changes> takeChanges() {
        Optional<Changes> changes = Optional.of(new Changes(List.copyOf(marked), hasMarkedNodes, hasOtherProperties))
                .filter(any -> hasMarkedNodes || hasOtherProperties || !marked.isEmpty());
        marked.clear();
        hasMarkedNodes = false;
        hasOtherProperties = false;
        return changes;
    }

    /** Returns the body of the response. {@code queue} gives one that has heard of all changes. */
    @Nullable
    Object answer(Message request, Supplier<LiveQueue> queue) {
        try {
            return switch (request.topic().substring(SERVICE.length() + 1)) {
                case "set_status" -> setStatus(Broker.body(request));
                case "set_property" -> setProperty(Broker.body(request));
                case "remove_property" -> removeProperty(Broker.body(request));
                case "get_property" -> getProperty(Broker.body(request));
                case "find" -> find(Broker.body(request), queue.get());
                case "status" -> queue.get().status();
                default -> throw new RpcException(RpcException.NO_SERVICE, "allot does not serve " + request.topic());
            };
        } catch (InputException wrong) {
            throw new RpcException(RpcException.INVALID, wrong.reason());
        }
    }

    private @Nullable Object setStatus(JsonNode body) {
        String path = body.required("resource_path").stringValue();
        String status = body.required("status").stringValue().toLowerCase(Locale.ROOT);
        if (!status.equals("up") && !status.equals("down")) {
            throw new InputException("the status must be up or down, not " + InputException.quote(status));
        }
        if (instance.setStatus(path, status.equals("up"))) {
            marked.add(new VertexStatus(path, status.equals("up")));
        } else {
            hasMarkedNodes = true;
        }
        return null;
    }

    private Object setProperty(JsonNode body) {
        String[] pair = body.required("sp_keyval").stringValue().split("=", 2);
        if (pair.length < 2 || pair[0].isEmpty() || pair[1].isEmpty()) {
            throw new InputException("a property must be given as KEY=VALUE");
        }
        hasOtherProperties |= instance.setProperty(verticesAt(body.required("sp_resource_path")), pair[0], pair[1]);
        return Map.of();
    }

    private Object removeProperty(JsonNode body) {
        hasOtherProperties |= instance.setProperty(
                verticesAt(body.required("resource_path")), body.required("key").stringValue(), null);
        return Map.of();
    }

    private Object getProperty(JsonNode body) {
        String key = body.required("gp_key").stringValue();
        JsonNode path = body.required("gp_resource_path");
        List<String> values = Arrays.stream(verticesAt(path))
                .mapToObj(vertex -> instance.graph().properties(vertex).get(key))
                .filter(Objects::nonNull)
                .toList();
        if (values.isEmpty()) {
            throw new RpcException(RpcException.NOT_FOUND, path + " has no property " + InputException.quote(key));
        }
        return Map.of("values", values);
    }

    private static Object find(JsonNode body, LiveQueue queue) {
        String name = body.path("format").asString("rv1_nosched");
        Format format = Stream.of(Format.values())
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException("there is no format " + InputException.quote(name)));
        return Map.of("R", queue.find(body.required("criteria").stringValue(), format));
    }

    /** Takes a path or a list of them. */
    private int[] verticesAt(JsonNode paths) {
        try {
            return (paths.isArray() ? paths.valueStream() : Stream.of(paths))
                    .flatMapToInt(path -> Arrays.stream(VertexNames.find(instance.graph(), path.stringValue())))
                    .toArray();
        } catch (InputException unknown) {
            throw new RpcException(RpcException.NOT_FOUND, unknown.reason());
        }
    }
}
